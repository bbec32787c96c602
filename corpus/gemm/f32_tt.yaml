# f32 with both inputs transposed.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 1, 2, 2, 1]
            - [32, 32, 2, 1, 1, 1, 1, 2, 1]
        - DepthU: [16]
