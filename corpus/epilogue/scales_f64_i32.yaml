# Scales and E in the other compute types.
TestParameters:
  marks: [skip-gfx942, skip-gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Scalar
      UseScaleCD: True
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 2]]
        - DepthU: [8]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Scalar
      UseScaleCD: True
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
      DataTypeE: I8
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - SourceSwap: [False, True]
