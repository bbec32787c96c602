# gfx1151 does not wait for transcendental results, which these activations have.
- {MinimumRequiredVersion: 4.33.0}
- wide
- gfx1151
- [Device 1586]
- {OperationType: GEMM, DataType: 0, TransposeA: false, TransposeB: true, UseBeta: true, Batched: true,
   Activation: true, ActivationType: hipblaslt_all}
- - {SolutionIndex: 0, MatrixInstruction: [], WorkGroup: [16, 4, 1], ThreadTile: [1, 2], DepthU: 8, WavefrontSize: 64}
- [2, 3, 0, 1]
- [[[64, 64, 1, 64], [0, 1.0]]]
- null
- null
- DeviceEfficiency
- Equality
