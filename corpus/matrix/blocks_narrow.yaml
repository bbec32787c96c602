# The multi-block instructions of bf16 and i8.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [32, 32, 4, 2, 1, 1, 1, 1, 1]
            - [16, 16, 4, 4, 2, 1, 1, 1, 1]
            - [4, 4, 4, 16, 4, 1, 1, 1, 1]
        - DepthU: [16]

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
        - MatrixInstruction:
            - [32, 32, 4, 2, 1, 1, 1, 1, 1]
            - [16, 16, 4, 4, 2, 1, 1, 1, 1]
            - [4, 4, 4, 16, 4, 1, 1, 1, 1]
        - DepthU: [16]
