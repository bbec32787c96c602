# LDS with rows contiguous, as in memory, or with K contiguous. A mismatch is written an element at a time.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 2]]
        - DepthU: [32]
        - TransposeLDS: [0, 1, 2]

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 2]]
        - DepthU: [8]
        - TransposeLDS: [0, 2]
