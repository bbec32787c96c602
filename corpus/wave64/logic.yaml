# Multiply-adds in waves of 64 on RDNA. A flag and a text are null, as in some shipped files.
- {MinimumRequiredVersion: 4.33.0}
- wide
- gfx1100
- [Device 744c]
- {OperationType: GEMM, DataType: 0, TransposeA: false, TransposeB: true, UseBeta: true, Batched: true,
   Activation: null, ActivationType: hipblaslt_all, UseScaleAB: null}
- - {SolutionIndex: 0, MatrixInstruction: [], WorkGroup: [16, 4, 1], ThreadTile: [1, 2], DepthU: 8, WavefrontSize: 64}
- [2, 3, 0, 1]
- [[[64, 64, 1, 64], [0, 1.0]]]
- null
- null
- DeviceEfficiency
- Equality
