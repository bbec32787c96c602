# A tile that takes most of a wave's 256 registers, and a workgroup of 32 waves.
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
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 4, 3, 2, 2]]
        - WavefrontSize: [32]
        - DepthU: [32]
        - PrefetchGlobalRead: [2]
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 8, 4]]
        - WavefrontSize: [32]
        - DepthU: [32]
