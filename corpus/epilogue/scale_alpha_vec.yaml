# A factor of alpha for each row, in each compute type.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAlphaVec: 1
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 3, 1, 2]]
        - DepthU: [32]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 1, 2]]
        - DepthU: [8]
