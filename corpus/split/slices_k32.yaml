# GlobalSplitU: each algorithm and each order of slices, with instructions that are 32 deep.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1], [16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - WavefrontSize: [-1]
        - GlobalSplitUAlgorithm: [MultipleBuffer, SingleBuffer, MultipleBufferSingleKernel]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 3, GlobalSplitUCoalesced: True, WorkGroupMapping: -2}
              - {GlobalSplitU: 4, GlobalSplitUWorkGroupMappingRoundRobin: True, StaggerU: 0}

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      UseBias: 1
      UseScaleAlphaVec: 1
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - WavefrontSize: [-1]
        - GlobalSplitU: [3]
        - GlobalSplitUAlgorithm: [MultipleBuffer, SingleBuffer, MultipleBufferSingleKernel]
        - PrefetchGlobalRead: [1, 2]
