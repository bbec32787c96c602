# f64 with both inputs contiguous along K, so the tail masks both.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 1, 2, 2, 1]
            - [16, 16, 4, 1, 1, 2, 2, 1, 1]
        - DepthU: [8]
