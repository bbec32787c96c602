# The waves of a workgroup share K, and add up their sums in one round or several.
TestParameters:
  marks: [skip-gfx1250]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 1]]
        - DepthU: [128]
        - WorkGroup: [[4, 4, 2], [4, 4, 4]]
        - PrefetchGlobalRead: [1, 2]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      UseBias: 1
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 3, 2, 1]]
        - DepthU: [32]
        - WorkGroup: [[4, 4, 2]]
        - StoreRemapVectorWidth: [0, 4]
