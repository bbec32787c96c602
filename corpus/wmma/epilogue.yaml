# Lane masks of one register, transcendental hazards, and the rows of a result that each lane holds.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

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
      UseScaleAlphaVec: 1
      Activation: True
      ActivationType: all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I8
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]
        - SourceSwap: [True]
        - StoreVectorWidth: [1, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]
        - NonTemporalC: [1, 6]
        - NonTemporalD: [7]
