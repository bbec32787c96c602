# Instructions that compute several blocks at once, with the blocks laid along M, along N, or both.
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
    - ForkParameters:
        - MatrixInstruction:
            - [32, 32, 4, 2, 2, 1, 1, 1, 1]
            - [16, 16, 4, 4, 2, 2, 1, 1, 2]
            - [4, 4, 4, 16, 4, 1, 2, 1, 1]
        - DepthU: [16]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [32, 32, 1, 2, 1, 1, 1, 1, 1]
            - [16, 16, 1, 4, 4, 1, 1, 1, 1]
            - [4, 4, 1, 16, 8, 1, 1, 1, 1]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [4, 4, 4, 4, 2, 1, 1, 1, 1]
            - [4, 4, 4, 4, 4, 2, 4, 1, 2]
        - DepthU: [16]
        - SourceSwap: [False, True]
