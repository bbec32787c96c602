# A grid of sizes for the problem type of exact.yaml, in the form of a map. Its first solution is that file's first.
MinimumRequiredVersion: 5.0.0
ScheduleName: aquavanjaram
ArchitectureName: gfx942
CUCount: null
DeviceNames: [Device 0049]
ProblemType:
  OperationType: GEMM
  DataType: 4
  DestDataType: 4
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: false
  TransposeB: true
  UseBeta: true
  Batched: true
  UseBias: 1
  BiasDataTypeList: [0, 4]
  UseScaleAlphaVec: 1
  Activation: true
  ActivationType: hipblaslt_all
DefaultSolution:
  MatrixInstruction: [16, 16, 16, 1]
  MIWaveTile: [1, 1]
  MIWaveGroup: [2, 1]
  DepthU: 32
Solutions:
  - {SolutionIndex: 0}
  - {SolutionIndex: 1, MIWaveGroup: [2, 2], StreamK: 3}
  - {SolutionIndex: 2, GlobalSplitU: 8, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
  - {SolutionIndex: 3, AssertSummationElementMultiple: 32}
IndexOrder: [2, 3, 0, 1]
ExactLogic:
  - [[64, 64, 1, 64], [0, 1.0]]
  - [[64, 64, 1, 64], [0, 2.0]] # Tuned twice, and kept once.
  - [[64, 64, 1, 8192], [2, 1.0]]
  - [[64, 2048, 1, 1024], [0, 1.0]]
  - [[2048, 64, 1, 1024], [1, 1.0]]
  # A ragged K finds no cell beyond this last one, and walks back.
  - [[2048, 2048, 1, 1024], [3, 1.0]]
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: GridBased
