# Accumulators and inputs beyond the first 256 registers, which s_set_vgpr_msb reaches.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 6, 6, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - VectorWidthA: [2]
        - VectorWidthB: [2]
