# Problems with no batch index or no C have shorter argument lists.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: False
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - PreloadKernArgs: [False, True]

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: True
      UseBeta: False
      Batched: False
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 2]]
        - DepthU: [8]
