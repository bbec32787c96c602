# An activation in bf16 has only abs.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx90a
ProblemType: {OperationType: GEMM, DataType: 7, DestDataType: 7, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true,
              Activation: true, ActivationType: all, ActivationComputeDataType: 7}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Equality
