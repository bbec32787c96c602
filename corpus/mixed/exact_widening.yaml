# Widening that needs no rounding: an 8-bit float to bf16, and f16 to f32.
TestParameters:
  marks: [skip-gfx90a, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - ConvertAfterDS: [False, True]

  - - OperationType: GEMM
      DataType: S
      DataTypeB: H
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 1, 1]]
        - DepthU: [16]
