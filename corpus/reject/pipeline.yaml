# Prefetch, stagger and LDS settings that contradict each other.
TestParameters:
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
        - Groups:
            - - {TransposeLDS: 1}
              - {PrefetchLocalRead: 3, ClusterLocalRead: 0}
              - {StaggerUStride: 32}
              - {LdsPadA: 1}
              - {PrefetchGlobalRead: 0, 1LDSBuffer: 1}
