# The activations and selectors of the host of version 5.0.0, in each compute type, and its two slopes.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

GlobalParameters:
  MinimumRequiredVersion: 5.0.0

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      ActivationType: all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      HighPrecisionAccumulate: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      ActivationType: all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      HighPrecisionAccumulate: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      HighPrecisionAccumulate: True
      ActivationType: hipblaslt_all
      Gradient: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
