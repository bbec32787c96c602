# f64 with no matrix instruction, which is the only way to it on the wave32 targets.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - WavefrontSize: [-1]
        - DepthU: [4]

  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[16, 8, 1]]
        - ThreadTile: [[1, 2]]
        - WavefrontSize: [-1]
        - DepthU: [8]
