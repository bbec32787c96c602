# A sparse A whose index runs across K. The runtime of 4.33 does not know that, so the later one is chosen.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx942
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              Sparse: 1, MetadataLayout: 1}
DefaultSolution: {MatrixInstruction: [16, 16, 32, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 32}
Solutions:
  - {SolutionIndex: 0, LdsPadMetadata: 0}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Equality
