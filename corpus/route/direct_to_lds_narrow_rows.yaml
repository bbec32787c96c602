# Narrow elements that are contiguous along M or N are staged where their loads do not suit LDS.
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
        - DirectToLds: [1]
        - GlobalReadVectorWidthA: [2, 4]
        - GlobalReadVectorWidthB: [2, 4]
