# Each GEMM of a group has its own slices and counters.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False, Batched: True, GroupedGemm: True, UseBias: 1}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [MultipleBuffer, MultipleBufferSingleKernel]

  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, GroupedGemm: True,
       SupportUserArgs: False}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - GlobalSplitU: [3]
        - GlobalSplitUAlgorithm: [MultipleBufferSingleKernel]
