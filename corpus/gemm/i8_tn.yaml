# i8 with both inputs contiguous along K, so the tail masks both. gfx90a has the shallower instructions, and
# later targets the deeper ones.
BenchmarkProblems:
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
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
            - [32, 32, 8, 1, 1, 1, 1, 2, 1]
            - [32, 32, 16, 1, 1, 1, 1, 2, 1]
        - DepthU: [64]
