# The loop and the epilogue are those of the matrix kernels, so their options carry over.
BenchmarkProblems:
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
        - ThreadTile: [[2, 2]]
        - WavefrontSize: [-1]
        - DepthU: [8]
        - PrefetchGlobalRead: [2]
        - TransposeLDS: [1]
        - LocalReadVectorWidth: [4]

  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
      Activation: True
      ActivationType: all
    - ForkParameters:
        - WorkGroup: [[64, 2, 1]]
        - ThreadTile: [[1, 8]]
        - WavefrontSize: [-1]
        - DepthU: [8]
