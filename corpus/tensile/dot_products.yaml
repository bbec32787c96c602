# LocalDotLayout keeps the K of one dot product together in LDS.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: h
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - DepthU: [8]
        - WavefrontSize: [32, 64]
      ForkParameters:
        - Groups:
            - - {LocalDotLayout: 2, InnerUnroll: 2}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - DepthU: [16]
      ForkParameters:
        - Groups:
            - - {LocalDotLayout: 4, InnerUnroll: 4}
