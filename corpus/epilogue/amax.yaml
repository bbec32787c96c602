# OutputAmaxD from one wave and from several, with a batch that is taller or wider, and with waves that hold no result.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
      OutputAmaxD: True
      UseScaleAB: Scalar
      UseScaleCD: True
      UseBias: 1
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1], [16, 16, 32, 1, 1, 2, 3, 2, 1]]
        - DepthU: [32]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      OutputAmaxD: True
      DataTypeAmaxD: H
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 1]]
        - DepthU: [64]
        - WorkGroup: [[16, 4, 1], [16, 4, 2]]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      Batched: True
      OutputAmaxD: True
      DataTypeAmaxD: B
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 2]]
        - DepthU: [8]
        - StoreRemapVectorWidth: [4]
