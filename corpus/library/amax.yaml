# D's largest magnitude, with every activation of the runtime of 5.0.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx942
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              OutputAmaxD: true, Activation: true, ActivationType: all}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Equality
