# E, the result before its activation: in the type of D, and wider.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1201, skip-gfx1250]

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
      UseBias: 1
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 2]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]
        - NonTemporalE: [0, 3]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: False
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
      DataTypeE: S
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]
        - StoreRemapVectorWidth: [0, 2]
