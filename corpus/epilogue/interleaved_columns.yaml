# Vectors along N, and the remap, where a tile takes every few columns.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
      UseBias: 2
      UseScaleAB: Vector
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - SourceSwap: [False, True]
        - BAddrInterleave: [True]
        - StoreRemapVectorWidth: [0, 4]
