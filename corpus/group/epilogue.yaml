# Grouped GEMM with every option of the epilogue that a user's struct can hold, on every target.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      Batched: True
      GroupedGemm: True
      UseBias: 1
      UseScaleAlphaVec: 1
      UseScaleAB: Scalar
      UseScaleCD: True
      UseE: True
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[3, 2]]
        - DepthU: [8]
        - WavefrontSize: [-1]
        - PreloadKernArgs: [True]
        - WorkGroupMappingXCC: [2]
