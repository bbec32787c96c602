# bf16 with neither input transposed.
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
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 1, 2, 2, 1]
            - [32, 32, 8, 1, 1, 1, 1, 2, 1]
        - DepthU: [32]
