# Lanes that hold one to eight neighbouring rows, read from an LDS with rows contiguous.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 8, 2, 1, 2]]
        - DepthU: [16]
        - Groups:
            - - {VectorWidthA: 1, VectorWidthB: 2}
              - {VectorWidthA: 4, VectorWidthB: 1}
              - {VectorWidthA: 8, SourceSwap: True}
