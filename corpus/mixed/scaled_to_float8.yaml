# An f16 operand scaled into range, and then multiplied as an 8-bit float.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: H
      UseScaleAB: Scalar
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 2, 1]]
        - DepthU: [64]
        - GlobalReadVectorWidthA: [1, 2, 8]
