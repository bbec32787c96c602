# Each prefetch depth and schedule, over wait counters and barriers that differ from gfx9's.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - WavefrontSize: [32]
        - DepthU: [64]
        - PrefetchGlobalRead: [0, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - WavefrontSize: [32]
        - DepthU: [64]
        - PrefetchLocalRead: [0, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - ScheduleIterAlg: [1, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 2]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - Groups:
            - - {1LDSBuffer: 1}
              - {ExpandPointerSwap: False}
