# A and B of different sizes hold K in different runs, and the sources swap with their scales.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      MacDataTypeA: F8
      MacDataTypeB: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 1, 2]]
        - DepthU: [256]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: B6
      MacDataTypeA: B6
      MacDataTypeB: B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 64, 1, 1, 1, 1, 1, 1]]
        - DepthU: [256]

  - - OperationType: GEMM
      DataType: F4
      MacDataTypeA: F4
      MacDataTypeB: F6
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]

  - - OperationType: GEMM
      DataType: F8
      MacDataTypeA: F8
      MacDataTypeB: B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 1, 1]]
        - DepthU: [256]
