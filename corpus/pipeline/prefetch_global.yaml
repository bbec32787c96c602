# Each depth of global prefetch, with each way to hold and swap LDS buffers.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - DepthU: [64]
        - Groups:
            - - {PrefetchGlobalRead: 0}
              - {PrefetchGlobalRead: 1, ExpandPointerSwap: False}
              - {PrefetchGlobalRead: 1, ExpandPointerSwap: True}
              - {PrefetchGlobalRead: 1, 1LDSBuffer: 1}
              - {PrefetchGlobalRead: 2}
              - {PrefetchGlobalRead: 2, 1LDSBuffer: 1}
