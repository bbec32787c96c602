# A logic file for a problem that is not built. Its solutions repeat the problem type.
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- gfx942
- [Device 0049]
- &problem {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
            TransposeA: true, TransposeB: false, UseBeta: true, Batched: true, UseInitialStridesAB: true}
- - &first {MatrixInstruction: [16, 16, 32, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 32, ProblemType: *problem}
  - {<<: *first, DepthU: 64}
- [2, 3, 0, 1]
- - [[64, 64, 1, 64], [0, 1.0]]
- null
- null
- DeviceEfficiency
- Euclidean
