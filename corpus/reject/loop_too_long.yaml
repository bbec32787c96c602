# A deep loop of tiny instructions fits the LDS of gfx950, but not the reach of a branch.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[4, 4, 1, 16, 4, 1, 1, 4, 4]]
        - DepthU: [256]
        - GlobalReadVectorWidthA: [1]
        - StaggerU: [0]
        - PrefetchGlobalRead: [0]
        - ClusterLocalRead: [0]
