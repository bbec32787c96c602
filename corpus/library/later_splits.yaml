# Splits for the runtime of 5.0, which gets no atomics.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx942
ProblemType: {OperationType: GEMM, DataType: 0, DestDataType: 0, ComputeDataType: 0,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
DefaultSolution: {MatrixInstruction: [16, 16, 4, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
  - {StreamK: 3, StreamKAtomic: 1}
  - {StreamK: 3, StreamKForceDPOnly: 1}
  - {GlobalSplitU: -1, GlobalSplitUAlgorithm: SingleBuffer}
  - {GlobalSplitU: -1, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
  - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
ExactLogic:
  - [[64, 64, 1, 2048], [4, 1.0]]
  - [[1, 1, 8388608, 64], [5, 1.0]] # More tiles than the runtime has counters.
  - [[32, 32, 1, 256], [0, 1.0]]
  - [[256, 256, 1, 4096], [1, 1.0]]
  - [[16, 16, 1, 8192], [2, 1.0]]
LibraryType: Euclidean
