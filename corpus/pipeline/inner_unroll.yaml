# Several steps of K in one group of LDS reads.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 1, 1]]
        - DepthU: [32]
        - InnerUnroll: [2, 4]
        - LocalReadVectorWidth: [1, 2]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 1]]
        - DepthU: [64]
        - InnerUnroll: [2]
