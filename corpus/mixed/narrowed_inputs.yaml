# Operands that are rounded on their way in: f32 to f16, and f16 to bf16.
TestParameters:
  marks: [skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: S
      DataTypeB: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - ConvertAfterDS: [False, True]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeB: H
      UseScaleAB: Scalar
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - ConvertAfterDS: [False, True]
