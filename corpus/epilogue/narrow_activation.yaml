# Activations in the type of D. Arguments of f16 share a word, and those of bf16 come as f32.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
      Activation: True
      ActivationType: all
      ActivationComputeDataType: H
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Activation: True
      ActivationType: all
      ActivationComputeDataType: B
      UseE: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
