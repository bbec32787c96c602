# Access widths, LDS orientation and padding.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - TransposeLDS: [0, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 2, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]
        - GlobalReadVectorWidthA: [1, 4]
        - AssertFree0ElementMultiple: [4]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - LdsPadB: [16]
        - LdsBlockSizePerPadB: [128]
        - AssertSummationElementMultiple: [8]
