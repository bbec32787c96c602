# The instructions that gfx950 adds take twice the K.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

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
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 2, 2, 1, 2]
            - [32, 32, 16, 1, 1, 1, 1, 2, 1]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 2, 1, 2, 1]
            - [32, 32, 16, 1, 1, 1, 1, 1, 2]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 64, 1, 1, 1, 2, 2, 1]
            - [32, 32, 32, 1, 1, 1, 1, 1, 2]
        - DepthU: [128]
