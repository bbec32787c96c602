# The older bf16 instructions of gfx90a take two elements from each lane.
TestParameters:
  marks: [skip-gfx942, skip-gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 8, 1, 1, 2, 1, 1, 2]
            - [32, 32, 4, 1, 1, 1, 1, 2, 1]
            - [32, 32, 2, 2, 1, 1, 1, 1, 1]
            - [16, 16, 2, 4, 2, 1, 1, 1, 1]
            - [4, 4, 2, 16, 4, 1, 1, 1, 1]
        - DepthU: [16]
