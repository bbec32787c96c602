# Global loads from one element to 16 bytes, along and across K.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - Groups:
            - - {GlobalReadVectorWidthA: -2, GlobalReadVectorWidthB: 8}
              - {GlobalReadVectorWidthA: 2, GlobalReadVectorWidthB: 4}
              - {GlobalReadVectorWidthA: 8, GlobalReadVectorWidthB: 1}
