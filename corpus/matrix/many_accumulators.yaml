# More accumulators than the 256 accumulation registers; the rest are ordinary ones.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]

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
        - MatrixInstruction: [[32, 32, 8, 1, 1, 3, 6, 1, 1]]
        - DepthU: [8]
