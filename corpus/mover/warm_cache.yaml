# A third buffer for the mover, and prefetches to L2 beside either kind of load.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - PrefetchGlobalRead: [2]
        - ScheduleIterAlg: [4]
        - Groups:
            - - {TDMInst: 3, TDMPlusLdsBuf: 1, LdsPadB: 24, LdsBlockSizePerPadB: 256}
              - {TDMInst: 3, TDMPlusLdsBuf: -1, PrefetchGL2: 1, GlobalSplitU: 2}
              - {TDMPlusLdsBuf: 1, PrefetchGL2: 2, PrefetchGlobalRead: 1, DepthU: 128}
