# A gradient whose bias is the sums of A. The runtime tells the sources apart only in each solution.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              Gradient: true, UseBias: 1, BiasSrc: A, BiasDataTypeList: [0]}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
  - {SolutionIndex: 1, GlobalSplitU: 2}
ExactLogic:
  - [[32, 32, 1, 256], [1, 1.0]]
  - [[32, 32, 1, 32], [0, 1.0]]
LibraryType: Equality
