# Stochastic rounding of inputs, before and after LDS, and of D in vectors of each width. The last problem converts nothing.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
      DataTypeA: H
      DataTypeB: H
      UseScaleAB: Scalar
      StochasticRounding: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - ConvertAfterDS: [False, True]

  - - OperationType: GEMM
      DataType: B8
      DestDataType: B8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      DataTypeA: S
      StochasticRounding: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - GlobalReadVectorWidthA: [1]
        - StoreVectorWidth: [1, 2, 4]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      StochasticRounding: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
