# Direct loads for instructions that take 32 elements of K.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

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
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 2, 1]]
        - DepthU: [64]
        - DirectToVgprA: [True]
        - PrefetchGlobalRead: [1, 2]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 2, 1]]
        - DepthU: [64]
        - DirectToVgprA: [True]
        - PrefetchGlobalRead: [1, 2]
