# Integer sums across splits.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 1]]
        - DepthU: [64]
        - WorkGroup: [[4, 4, 2]]
