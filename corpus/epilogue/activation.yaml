# Every forward activation, and the smaller set that hipBLASLt uses.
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
      Activation: True
      ActivationType: all
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 4, 1, 2]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 2, 1]]
        - DepthU: [8]
