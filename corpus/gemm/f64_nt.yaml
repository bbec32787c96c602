# f64 with both inputs contiguous across K, so edges of M and N cut their loads.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 2, 1, 2, 2]
            - [16, 16, 4, 1, 1, 2, 2, 1, 1]
        - DepthU: [8]
