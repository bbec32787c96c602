# f64 with neither input transposed.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 3, 1, 1, 2]
            - [16, 16, 4, 1, 1, 2, 2, 1, 1]
        - DepthU: [8]
