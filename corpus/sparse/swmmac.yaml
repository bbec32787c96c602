# Sparse WMMA, in waves of both sizes.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      Sparse: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - WavefrontSize: [32, 64]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 2
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - SourceSwap: [True]
        - WavefrontSize: [32]
