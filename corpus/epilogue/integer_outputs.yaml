# Integer outputs round to nearest even and saturate.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: I8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]
        - StoreVectorWidth: [1, 2, 8]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I8
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]
