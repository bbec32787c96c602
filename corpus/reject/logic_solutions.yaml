---
# The first solution is built, and has a retired key at the value that all kernels have. The second is hand-written.
- {MinimumRequiredVersion: 4.33.0}
- gfx1100
- {Architecture: gfx1100, CUCount: 96, IsAPU: false}
- [Device 744c]
- &problem {OperationType: GEMM, DataType: 7, DestDataType: 7, ComputeDataType: 0, HighPrecisionAccumulate: true,
            TransposeA: false, TransposeB: true, UseBeta: true, Batched: true}
- - &first {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16, WavefrontSize: 32,
            ActivationFused: true, PersistentKernel: 0, CustomKernelName: null,
            ProblemType: *problem}
  - {<<: *first, CustomKernel: {name: Custom_Cijk_Ailk_Bjlk_BBS_BH}}
- [2, 3, 0, 1]
- - [[64, 64, 1, 64, 64, 64, 64, 4294967296], [0]]  # No table looks at a leading dimension.
  - [[512, 512, 1, 512], [1, 1.0]]
- null
- null
- DeviceEfficiency
- Matching
