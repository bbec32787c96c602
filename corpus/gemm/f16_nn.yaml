# f16 with neither input transposed.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 2, 2]
            - [32, 32, 8, 1, 1, 1, 1, 1, 2]
        - DepthU: [32]
