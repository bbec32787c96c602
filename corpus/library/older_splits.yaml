# Each way to split K, for the runtime of 4.33. That gets MultipleBuffer in place of a single kernel.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
  - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
  - {StreamK: 3}
  # A library has a generated kernel in the place of this one.
  - {CustomKernelName: Custom_Split, GlobalSplitU: 4, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
  - {GlobalSplitU: -1, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
ExactLogic:
  - [[32, 32, 1, 256], [0, 1.0]]
  - [[32, 32, 1, 1024], [1, 1.0]]
  - [[256, 256, 1, 0], [2, 1.0]] # With no K, that runtime gives Stream-K no trips.
LibraryType: Euclidean
