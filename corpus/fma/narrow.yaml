# f16 and i8 with no matrix instruction: each multiply-add takes a register of K from each side.
TestParameters:
  marks: [skip-gfx950, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - WorkGroup: [[8, 8, 1]]
        - WavefrontSize: [-1]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {ThreadTile: [2, 1]}

  - - OperationType: GEMM
      DataType: H
      TransposeA: True
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - WorkGroup: [[8, 8, 1]]
        - WavefrontSize: [-1]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {ThreadTile: [4, 2], WorkGroup: [8, 8, 2]}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - WorkGroup: [[8, 8, 1]]
        - WavefrontSize: [-1]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {ThreadTile: [4, 2]}
