# The runtime of 4.33 crashes on a group whose alpha is not f32, so no library for it takes this kernel.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 8, DestDataType: 6, ComputeDataType: 6, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              GroupedGemm: true}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Euclidean
