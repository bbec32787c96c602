# A group without user arguments, which hipBLASLt asks every grouped solution for. It is asked before grouped.yaml.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              GroupedGemm: true, SupportUserArgs: false}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Euclidean
