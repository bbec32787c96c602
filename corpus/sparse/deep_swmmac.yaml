# gfx1250's sparse WMMA, whose index of 8-bit inputs takes two registers.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 2
      MetadataLayout: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [128]
        - SourceSwap: [True]
        - WavefrontSize: [32]
