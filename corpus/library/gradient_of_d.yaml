# A gradient whose bias is the sums of D, with the slope of gelu at E.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx942
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              Gradient: true, UseBias: 1, BiasDataTypeList: [0], UseE: true, Activation: true, ActivationType: hipblaslt_all}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - [[32, 32, 1, 32], [0, 1.0]]
LibraryType: Equality
