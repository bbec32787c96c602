# LDS reads of one width for A and another for B.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - DepthU: [64]
        - Groups:
            - - {LocalReadVectorWidthA: 4}
              - {LocalReadVectorWidth: 4, LocalReadVectorWidthA: 8}
