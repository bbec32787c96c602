# Rows just beyond each limit, which select another solution or none. Their baseline also pins the sizes just below.
MinimumRequiredVersion: 4.33.0
ScheduleName: gfx1201
ArchitectureName: gfx1201
CUCount: null
DeviceNames: [Device 7550]
ProblemType:
  OperationType: GEMM
  DataType: 4
  DestDataType: 0
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: true
  TransposeB: false
  UseBeta: true
  Batched: true
DefaultSolution:
  MatrixInstruction: [16, 16, 16, 1]
  MIWaveTile: [1, 1]
  MIWaveGroup: [1, 1]
  DepthU: 16
  WavefrontSize: 32
Solutions:
  - {SolutionIndex: 0}
  - {SolutionIndex: 1, StreamK: 3}
  - {SolutionIndex: 2, StreamK: 3, StreamKAtomic: 1}
  - {SolutionIndex: 3, GlobalSplitU: 2}
IndexOrder: [2, 3, 0, 1]
ExactLogic:
  - [[67108864, 16, 1, 16], [0, 1.0]] # A tile of D spans 4 GiB.
  - [[16, 16, 1, 134217728], [0, 1.0]] # So does one of A.
  - [[16, 1048577, 1, 16], [0, 1.0]] # The workgroup id along y has 16 bits,
  - [[16, 524289, 1, 128], [3, 1.0]] # and counts the slices too.
  - [[16, 16, 65537, 16], [2, 1.0]] # So has that along z, in a follow-up as well.
  - [[262129, 131057, 1, 16], [0, 1.0]] # 2^32 threads.
  - [[65536, 65536, 2, 16], [0, 1.0]] # A batch stride of 2^32.
  - [[16, 16, 65537, 1048561], [1, 1.0]] # Over 2^32 iterations of Stream-K.
RangeLogic: null
PerfMetric: DeviceEfficiency
LibraryType: Euclidean
