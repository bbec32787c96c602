# A logic file whose table has two names and another order of indices, for a kind of device that is not built.
MinimumRequiredVersion: 4.33.0
ArchitectureName: {Architecture: gfx1100, IsAPU: true}
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: false, TransposeB: true, UseBeta: true, Batched: true}
Solutions:
  - {MatrixInstruction: [16, 16, 16, 1], DepthU: 16}
Library:
  distance: Ratio
  indexOrder: [0, 1, 2, 3]
  table:
    - [[64, 64, 1, 64], [0, 1.0]]
LibraryType: Equality
