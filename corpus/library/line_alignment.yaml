# Two solutions that differ only in BAddrInterleave and KRingShift. Under one name, the second one's kernel would serve
# sizes that only the first can, and run off the end of B. The table prefers the second for N = 931, which is no whole
# number of tiles, so its predicates must turn that size away.
- {MinimumRequiredVersion: 5.0.0}
- gfx950
- gfx950
- [Device 75a0]
- OperationType: GEMM
  DataType: 7
  DestDataType: 7
  ComputeDataType: 0
  HighPrecisionAccumulate: true
  TransposeA: true
  TransposeB: false
  UseBeta: true
  Batched: true
- - &plain
    SolutionIndex: 0
    MatrixInstruction: [16, 16, 32, 1]
    MIWaveTile: [4, 6]
    MIWaveGroup: [2, 2]
    MacroTile0: 128
    MacroTile1: 192
    DepthU: 128
    1LDSBuffer: 1
    ClusterLocalRead: 0
    GlobalReadVectorWidthA: 8
    GlobalReadVectorWidthB: 8
    BAddrInterleave: false
    KRingShift: false
  - <<: *plain
    SolutionIndex: 1
    BAddrInterleave: true
    KRingShift: true
- [2, 3, 0, 1]
- - - [6144, 768, 1, 5120]
    - [1, 2.0]
  - - [6144, 931, 1, 5120]
    - [1, 2.0]
  - - [6144, 931, 1, 5120]
    - [0, 1.0]
  # The tail of K is long enough for every workgroup's shift, and then too short.
  - - [6144, 1536, 1, 5240]
    - [1, 2.0]
  - - [6144, 1536, 1, 5128]
    - [1, 2.0]
- null
- null
- DeviceEfficiency
- Euclidean
