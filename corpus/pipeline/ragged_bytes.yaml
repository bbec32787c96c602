# Byte inputs that lie across K leave up to three lines to the tail, which may then run twice.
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
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 2, 1, 2]
            - [16, 16, 32, 1, 1, 2, 2, 1, 2]
        - DepthU: [32]
        - Groups:
            - - {PrefetchGlobalRead: 0}
              - {PrefetchGlobalRead: 2}
              - {PrefetchGlobalRead: 2, 1LDSBuffer: 1}
