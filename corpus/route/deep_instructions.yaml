# The ways to load, for instructions that take 32 elements of K.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 2, 1]]
        - DepthU: [64]
        - PrefetchGlobalRead: [1, 2]
        - Groups:
            - - {WaveSeparateGlobalReadA: 1, WaveSeparateGlobalReadB: 2}
              - {UseSgprForGRO: 1}
              - {NumLoadsCoalescedA: 2, NonTemporalA: 2, NonTemporalB: 4}
              - {WorkGroup: [4, 4, 2]}
              - {InnerUnroll: 2}
              - {UnrollLoopSwapGlobalReadOrder: 1}

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 2, 1]]
        - DepthU: [64]
        - PrefetchGlobalRead: [1, 2]
        - Groups:
            - - {WaveSeparateGlobalReadA: 1, WaveSeparateGlobalReadB: 2}
              - {UseSgprForGRO: 1}
              - {NumLoadsCoalescedA: 2, NonTemporalA: 2, NonTemporalB: 4}
              - {WorkGroup: [4, 4, 2]}
              - {InnerUnroll: 2}
              - {UnrollLoopSwapGlobalReadOrder: 1}
