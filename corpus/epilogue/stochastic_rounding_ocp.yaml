# Stochastic rounding of an input and of D, on the targets whose 8-bit floats are those of OCP.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
      DataTypeB: H
      StochasticRounding: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[32, 32, 16, 1, 1, 1, 1, 1, 1], [16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [32]
