# One problem with several size groups, each a case of its own.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [96, 80, 1, 72]
    - BenchmarkCommonParameters:
        - PrefetchGlobalRead: [2]
      ForkParameters:
        - MatrixInstruction: [[32, 32, 8, 1, 1, 1, 1, 2, 2]]
        - DepthU: [16, 48]
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Range: [[32, 32, 96], 0, [2], [40]]
