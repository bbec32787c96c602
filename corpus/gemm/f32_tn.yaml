# f32 with both inputs contiguous along K, so the tail masks both.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 2, 1, 2, 2]
            - [32, 32, 2, 1, 1, 1, 1, 1, 2]
        - DepthU: [16]
