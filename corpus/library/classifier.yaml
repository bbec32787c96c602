# A model that stands in the place of the table as a map.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              UseScaleAlphaVec: 1}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic: {table: [0], mlp: {layers: []}}
LibraryType: MLPClassification
