# Tuning for one device of a target, which is asked before the general files. The kernels have no beta, and one of them
# adds its slices of K with atomics.
- {MinimumRequiredVersion: 4.33.0}
- aquavanjaram
- {Architecture: gfx942, CUCount: 80}
- [Device 0049]
- {OperationType: GEMM, DataType: 0, TransposeA: false, TransposeB: true, UseBeta: false, Batched: true}
- - {MatrixInstruction: [16, 16, 4, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16}
  - {MatrixInstruction: [16, 16, 4, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16, GlobalSplitU: 2,
     GlobalSplitUAlgorithm: SingleBuffer}
- [2, 3, 0, 1]
- - [[512, 512, 1, 512], [0, 1.0]]
  - [[16, 16, 1, 64], [1, 1.0]]
- null
- null
- DeviceEfficiency
- Manhattan
