# Local prefetch from none to a whole trip, with and without registers of its own for each group.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 2]]
        - DepthU: [16]
        - PrefetchGlobalRead: [2]
        - LocalReadVectorWidth: [1]
        - Groups:
            - - {PrefetchLocalRead: 0, ClusterLocalRead: 0}
              - {PrefetchLocalRead: 0}
              - {PrefetchLocalRead: 1, ClusterLocalRead: 0}
              - {PrefetchLocalRead: 2, ClusterLocalRead: 0}
              - {PrefetchLocalRead: 3}
              - {PrefetchLocalRead: 4, ClusterLocalRead: 0}
