# An exact table, as TensileLite dumps it: with derived keys, retired ones, and the problem type in each solution.
# Other sizes fall through to grid.yaml.
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- gfx942
- [Device 0049]
- &problem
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
  IndexUnrollA: 1
  TLUA: true
  ZeroPadA: []
- - &first
    SolutionIndex: 0
    ProblemType: *problem
    ISA: [9, 4, 2]
    MatrixInstruction: [16, 16, 16, 1]
    MIBlock: [16, 16, 16, 1, 1, 1]
    MIWaveTile: [1, 1]
    MIWaveGroup: [2, 1]
    WorkGroup: [32, 4, 1]
    ThreadTile: [1, 1]
    DepthU: 32
    LoopIters: 2
    LdsPadMetadata: 0
    DepthULdsDivisor: 1
    UseCustomMainLoopSchedule: 0
    CustomKernelName: ''
    _VectorStore: 1
  # The same kernel, launched in another order.
  - {<<: *first, SolutionIndex: 1, WorkGroupMapping: 1, StaggerU: 0}
  - {<<: *first, SolutionIndex: 2, GlobalSplitU: 4, WorkGroupMappingXCC: 8}
  - <<: *first
    SolutionIndex: 3
    AssertFree0ElementMultiple: 8
    AssertFree1ElementMultiple: 4
    AssertSummationElementMultiple: 32
- [2, 3, 0, 1]
- - - [256, 256, 1, 256]
    - [0, 1.0]
  - - [256, 256, 4, 256, 256, 256, 256, 256]
    - [1, 1.0]
  - - [32, 16, 1, 4096]
    - [2, 1.0]
  - - [1024, 512, 1, 64]
    - [3, 1.0]
- null
- null
- DeviceEfficiency
- Equality
