# A trip of one step, as one run of matrix instructions, with sums in ordinary registers.
TestParameters:
  marks: [skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [4]
        - ScheduleIterAlg: [2]
        - MIArchVgpr: [True]
        - GlobalSplitU: [1, 2]
