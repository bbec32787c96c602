# Vectors of rows, which are shuffled into each lane's K, and reads that serve two instructions.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]
        - VectorWidthA: [1, 4]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - AssertFree1ElementMultiple: [4]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [64]
        - LocalReadVectorWidth: [16]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [16]
        - VectorWidthA: [2]
        - StoreVectorWidth: [1, 2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [48]
