# The lines of a tile dealt to the waves in blocks or in turns.
TestParameters:
  marks: [skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [64]
        - WaveSeparateGlobalReadA: [0, 1, 2]
        - WaveSeparateGlobalReadB: [1, 2]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 1, 2, 1]]
        - DepthU: [16]
        - GlobalReadVectorWidthA: [1]
        - WaveSeparateGlobalReadA: [1, 2]
        - WaveSeparateGlobalReadB: [1]
