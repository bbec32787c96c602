# A model that no library of ours keeps. The runtime of 4.33 does not know the target, so the later one is chosen.
MinimumRequiredVersion: 4.33.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
ExactLogic:
  - {tree: [{featureIdx: 0, threshold: 64, nextIdxLTE: -1, nextIdxGT: -2}], solution: 0}
  - {tree: [], solution: 0}
LibraryType: DecisionTree
