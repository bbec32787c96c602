# f16 with both inputs contiguous across K, so edges of M and N cut their loads.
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
            - [16, 16, 16, 1, 1, 1, 2, 2, 1]
            - [32, 32, 8, 1, 1, 1, 1, 2, 1]
        - DepthU: [32]
