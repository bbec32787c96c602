# Each pair of 8-bit floats has an instruction of its own.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 2, 2, 1]]
        - WavefrontSize: [32]
        - DepthU: [128]

  - - OperationType: GEMM
      DataType: B8
      DestDataType: B8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 2, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 2, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: B8F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 2]]
        - WavefrontSize: [32]
        - DepthU: [128]
        - SourceSwap: [False, True]
