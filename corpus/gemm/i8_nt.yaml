# i8 with both inputs contiguous across K, so edges of M and N cut their loads. gfx90a has the shallower
# instructions, and later targets the deeper ones.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
            - [32, 32, 8, 1, 1, 1, 1, 2, 1]
            - [32, 32, 16, 1, 1, 1, 1, 2, 1]
        - DepthU: [64]
