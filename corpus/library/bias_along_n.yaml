# A bias along N alone. Its kernel is pinned, but no library takes it: a runtime would choose it for a bias along M.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: false, TransposeB: false, UseBeta: true, Batched: true, UseBias: 2}
Solutions:
  - {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
LibraryType: FreeSize
