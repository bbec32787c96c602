# E in f32. The runtime of 4.33 has no predicate for E's type, so auxiliary_f16.yaml and auxiliary_f32.yaml share a table.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: false, TransposeB: false, UseBeta: true, Batched: true,
              Activation: true, ActivationType: all, UseE: true, DataTypeE: 0}
Solutions:
  - {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
ExactLogic:
  - [[32, 32, 1, 32], [0, 1.0]]
LibraryType: Euclidean
