# Each scheduling algorithm, over both prefetch depths.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 2]]
        - DepthU: [64]
        - ScheduleIterAlg: [0, 1, 2]
        - PrefetchGlobalRead: [1, 2]
