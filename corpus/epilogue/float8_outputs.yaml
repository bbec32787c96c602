# 8-bit float outputs saturate at the limit of the target's format.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
      BiasDataTypeList: [H, F8, B8]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - StoreVectorWidth: [1, 8]

  - - OperationType: GEMM
      DataType: B8
      DestDataType: B8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 1]]
        - DepthU: [64]
        - StoreVectorWidth: [2, 4]

  - - OperationType: GEMM
      DataType: H
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [32]
