# Tiles beyond 64 KiB are out of reach of one address register.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 16, 1, 1, 2, 1, 2, 2]]
        - DepthU: [192]
        - ExpandPointerSwap: [False, True]
        - StaggerU: [0]
        - AssertSummationElementMultiple: [8]
