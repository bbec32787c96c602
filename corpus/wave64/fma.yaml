# Waves of 64 on RDNA with no matrix instruction.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[16, 8, 1]]
        - ThreadTile: [[2, 2]]
        - WavefrontSize: [64]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 1]]
        - WavefrontSize: [64]
        - DepthU: [8]
        - GlobalSplitU: [2]
