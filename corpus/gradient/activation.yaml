# dgelu of an E of each width, with and without its guard, and with the terms of a bias gradient that is taken from D.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      Batched: True
      Gradient: True
      Activation: True
      ActivationType: hipblaslt_all
      UseBias: 1
      UseScaleAlphaVec: 1
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 3, 2, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      Activation: True
      ActivationType: all
      DataTypeE: S
      ActivationNoGuard: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      UseScaleCD: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  # With neither a bias nor an activation, the keys of a gradient change nothing.
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      BiasSrc: A
      ActivationNoGuard: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
