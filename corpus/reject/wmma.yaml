# What the wave32 targets lack, or have and the generator does not build.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950]
  ExpectRejection: True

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
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 8, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32, 64]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: H
      HighPrecisionAccumulate: False
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [32]
