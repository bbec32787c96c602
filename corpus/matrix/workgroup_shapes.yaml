# From one wave, which needs no barrier, to sixteen. Odd wave tiles make macro tiles that are no power of two.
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
            - [16, 16, 16, 1, 1, 1, 1, 1, 1]
            - [16, 16, 16, 1, 1, 3, 1, 1, 4]
            - [16, 16, 16, 1, 1, 1, 5, 4, 1]
            - [16, 16, 16, 1, 1, 1, 1, 4, 2]
            - [16, 16, 16, 1, 1, 1, 1, 4, 4]
        - DepthU: [32]
