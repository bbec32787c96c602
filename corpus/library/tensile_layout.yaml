# Tensile 4.42's order of items, with the distance after a flag. The sizes have no batch.
- {MinimumRequiredVersion: 4.33.0}
- aldebaran
- gfx90a
- [Device 740c]
- {OperationType: GEMM, DataType: 8, DestDataType: 6, ComputeDataType: 6, HighPrecisionAccumulate: true,
   TransposeA: true, TransposeB: false, UseBeta: true, Batched: true, Activation: true, ActivationType: all}
- - {MatrixInstruction: [16, 16, 16, 1], MatrixInstBM: 1, MIWaveTile: [1, 1], MIWaveGroup: [1, 1], DepthU: 64}
  - {MatrixInstruction: [16, 16, 16, 1], MatrixInstBM: 1, MIWaveTile: [2, 1], MIWaveGroup: [1, 1], DepthU: 64}
- [2, 3, 0, 1]
- - [[2, 2, 64], [0, 1.0]]
  - [[4096, 4096, 4096], [1, 1.0]]
- null
- null
- DeviceEfficiency
- false
- Ratio
