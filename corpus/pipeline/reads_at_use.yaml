# Wave tiles that leave no room for a whole group of fragments, so that each is read as it is needed.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: False
      Batched: False
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 15, 1, 1, 2]
            - [16, 16, 16, 1, 1, 1, 15, 2, 1]
        - WavefrontSize: [-1]
        - DepthU: [16]
        - PrefetchLocalRead: [0]
