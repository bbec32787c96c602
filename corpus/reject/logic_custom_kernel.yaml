# A logic file whose first solution is not built. Its row is left out, and the indices close up.
- {MinimumRequiredVersion: 4.33.0}
- gfx1201
- gfx1201
- [Device 7550]
- {OperationType: GEMM, DataType: 4, DestDataType: 4, ComputeDataType: 0, HighPrecisionAccumulate: true,
   TransposeA: true, TransposeB: false, UseBeta: true, Batched: true}
- - &own {MatrixInstruction: [16, 16, 16, 1], MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 16, WavefrontSize: 32,
          CustomKernelName: Custom_Cijk_Alik_Bljk_HHS_BH}
  - {<<: *own, CustomKernelName: ''}
- [2, 3, 0, 1]
- - [[64, 64, 1, 64], [0, 1.0]]
  - [[512, 512, 1, 512], [1, 1.0]]
- null
- null
- DeviceEfficiency
- Euclidean
