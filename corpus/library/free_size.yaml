# Solutions with no table, which callers ask for by index.
MinimumRequiredVersion: 4.33.0
ScheduleName: navi31
ArchitectureName: gfx1100
DeviceNames: [Device 744c]
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
Solutions:
  - {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16, WavefrontSize: 32}
LibraryType: FreeSize
