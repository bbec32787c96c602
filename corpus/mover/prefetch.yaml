# A transfer lands at some time before its wait, so each depth of prefetch has to hold it until its buffer is free.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {PrefetchGlobalRead: 0}
              - {PrefetchGlobalRead: 1, ExpandPointerSwap: False}
              - {PrefetchGlobalRead: 1, 1LDSBuffer: 1}
              - {PrefetchGlobalRead: 2}
              - {PrefetchGlobalRead: 2, ScheduleIterAlg: 0, PrefetchLocalRead: 0}
