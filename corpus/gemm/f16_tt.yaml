# f16 with both inputs transposed.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 3, 1, 1, 2]
            - [32, 32, 8, 1, 1, 1, 2, 1, 1]
        - DepthU: [32]
