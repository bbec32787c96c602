# A swizzled A, which the runtime of 4.33 does not know, so the later one is chosen.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx942
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              SwizzleTensorA: true}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 32}
Solutions:
  - {SolutionIndex: 0, DirectToVgprA: true}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Equality
