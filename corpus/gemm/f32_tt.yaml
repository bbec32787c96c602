# f32 with both inputs transposed.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 1, 2, 2, 1]
            - [32, 32, 2, 1, 1, 1, 1, 2, 1]
        - DepthU: [16]
