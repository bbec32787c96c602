# With no matrix instruction, each thread multiplies and adds a tile of its own. f32 in each layout.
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
        - WorkGroup: [[16, 4, 1]]
        - ThreadTile: [[2, 4]]
        - WavefrontSize: [-1]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[4, 2]]
        - WavefrontSize: [-1]
        - DepthU: [4]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[1, 3]]
        - WavefrontSize: [-1]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[4, 32, 1]]
        - ThreadTile: [[4, 1]]
        - WavefrontSize: [-1]
        - DepthU: [8]
