# Signed bytes in each layout. The instruction is told their sign by its negation bits.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 2, 1, 2, 1]]
        - WavefrontSize: [32]
        - DepthU: [128]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I8
      ComputeDataType: I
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
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 1, 1, 2]]
        - WavefrontSize: [32]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 2, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [64]
