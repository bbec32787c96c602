# Vector widths that the tile or the hardware cannot take.
TestParameters:
  ExpectRejection: True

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
        - Groups:
            - - {VectorWidthA: 4}
              - {VectorWidthB: 4}
              - {GlobalReadVectorWidthA: 16}
              - {GlobalReadVectorWidthB: -2}
              - {GlobalReadVectorWidthB: 8, DepthU: 16}
              - {LocalReadVectorWidth: 2}
              - {LocalReadVectorWidth: 16}
              - {LocalReadVectorWidth: 8, TransposeLDS: 0}
              - {LocalReadVectorWidth: 8, DepthU: 48}
              - {StoreVectorWidth: 4, SourceSwap: True}

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 4, 1, 1, 1]]
        - DepthU: [8]
        - Groups:
            - - {VectorWidthA: 4}
              - {DepthU: 1024}
