# Block scales that the host has swizzled, on A alone.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: F4, DestDataType: 0, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              MXBlockA: 32}
DefaultSolution: {MatrixInstruction: [16, 16, 128, 1], MIWaveTile: [2, 2], MIWaveGroup: [1, 1], DepthU: 256}
Solutions:
  - {SolutionIndex: 0, MXScaleFormat: HostPreSwizzle}
ExactLogic:
  - [[32, 32, 1, 256], [0, 1.0]]
LibraryType: Euclidean
