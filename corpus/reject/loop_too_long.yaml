# A deep loop of tiny instructions fits in LDS, but not within the reach of a branch.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]
  ExpectRejection: True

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
        - MatrixInstruction: [[4, 4, 4, 16, 8, 1, 1, 1, 4]]
        - DepthU: [1024]
        - PrefetchGlobalRead: [2]
        - ClusterLocalRead: [0]
        - StaggerU: [0]
        - 1LDSBuffer: [1]
