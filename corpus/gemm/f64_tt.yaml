# f64 with both inputs transposed.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 2, 2, 1, 2]
            - [16, 16, 4, 1, 1, 2, 2, 1, 1]
        - DepthU: [8]
