# A and B of different sizes hold K in different runs. An input with no scales gets ones of the right type.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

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
      DataTypeMXSB: E5M3
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 2, 2, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: F6
      MacDataTypeA: F6
      MacDataTypeB: B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: F4
      MacDataTypeA: F4
      MacDataTypeB: B6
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
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockB: 16
      DataTypeMXSB: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 2]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: B8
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
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: F4
      MacDataTypeA: F4
      MacDataTypeB: F8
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
