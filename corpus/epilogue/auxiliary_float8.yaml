# E in an 8-bit float, stored before the scale of D applies.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleCD: True
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
      DataTypeE: B8
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - StoreVectorWidth: [1, 2, 4, 8]
