# 1LDSBuffer -1 gives up the second buffer once two would exceed 32 KiB.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 1, 1, 2, 2]]
        - DepthU: [16, 32]
        - 1LDSBuffer: [-1]
        - PrefetchGlobalRead: [2]
