# gfx1201's 8-bit floats in waves of 64, where a fragment is one register.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - WavefrontSize: [64]
        - DepthU: [32]
