# Asserted multiples widen the tail and the edge stores, or remove them.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - Groups:
            - - {AssertSummationElementMultiple: 4}
              - {AssertSummationElementMultiple: 32}
              - {AssertFree0ElementMultiple: 2}
              - {AssertFree0ElementMultiple: 8, AssertSummationElementMultiple: 64, PrefetchGlobalRead: 2}

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - AssertFree1ElementMultiple: [8]
        - AssertSummationElementMultiple: [32]
