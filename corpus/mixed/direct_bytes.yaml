# Direct fragments of 8-bit integers, where a line may end inside a register.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1250]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 1, 1, 1]]
        - DepthU: [32]
        - DirectToVgprA: [True]
        - VectorWidthA: [1, 4]
        - AssertFree0ElementMultiple: [1, 4]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 2]]
        - DepthU: [64]
        - DirectToVgprB: [True]
        - AssertSummationElementMultiple: [2, 16]
        - 1LDSBuffer: [0, 1]
