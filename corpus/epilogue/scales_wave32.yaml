# The same scales on wave32, with and without C.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Scalar
      UseScaleCD: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: False
      Batched: True
      UseScaleAB: Vector
      UseScaleCD: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]
