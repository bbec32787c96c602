# An exact size for the problem type of decision_tree.yaml. Any other size is left to that model.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0, WorkGroupMapping: 1}
ExactLogic:
  - [[32, 32, 1, 64], [0, 1.0]]
LibraryType: Equality
