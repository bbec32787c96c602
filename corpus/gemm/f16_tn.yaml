# f16 with both inputs contiguous along K, so the tail masks both.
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
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 2, 1, 2]
            - [32, 32, 8, 1, 1, 2, 1, 1, 1]
        - DepthU: [32]
