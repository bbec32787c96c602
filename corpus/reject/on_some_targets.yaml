# A shape that only gfx950 has is a rejection case on the other targets.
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
    - ExpectRejection: [gfx90a, gfx942]
      ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 1]]
        - DepthU: [64]
