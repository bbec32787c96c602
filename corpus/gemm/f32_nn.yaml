# f32 with neither input transposed.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 2, 2, 1, 2]
            - [32, 32, 2, 1, 1, 2, 1, 1, 1]
        - DepthU: [16]
