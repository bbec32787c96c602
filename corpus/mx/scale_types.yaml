# gfx1250's two block sizes, and the three scale types that its fp4 takes.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  Expect:
    - Name: the loop multiplies with scales
      In: MainLoop
      Contains: v_wmma_scale*

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 2, 2]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: F8
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 2, 1, 2]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - MXLoadInst: [TDM]
        - MXScaleFormat: [InMemorySwizzle]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      DataTypeMXSA: F8
      DataTypeMXSB: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - PrefetchGlobalRead: [2]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      DataTypeMXSA: E5M3
      DataTypeMXSB: E5M3
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: B6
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 2]]
        - DepthU: [384]
        - WavefrontSize: [32]
        - TDMInst: [3]
