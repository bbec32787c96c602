# SourceSwap puts rows of D across the lanes, so vectors of A become the stores.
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
            - [16, 16, 16, 1, 1, 4, 1, 1, 2]
            - [32, 32, 8, 1, 1, 2, 1, 1, 2]
        - DepthU: [16]
        - SourceSwap: [True]
        - VectorWidthA: [1, -1]
