# A bias along M or N. A branch's name leaves out the direction, so a number tells it from the one along M.
MinimumRequiredVersion: 5.0.0
ArchitectureName: gfx950
ProblemType: {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
              TransposeA: false, TransposeB: false, UseBeta: true, Batched: true,
              UseBias: 3}
DefaultSolution: {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
Solutions:
  - {SolutionIndex: 0}
LibraryType: FreeSize
