# Only f64 keeps the second copy of the loop with two prefetches, and so has two drains.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 2, 1]]
        - DepthU: [16]
        - PrefetchGlobalRead: [2]
        - ExpandPointerSwap: [False, True]
