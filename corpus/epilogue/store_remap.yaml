# Results dealt out afresh through LDS, for stores of each width.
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
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 4, 1, 1, 2]
            - [16, 16, 16, 1, 1, 1, 2, 2, 2]
            - [16, 16, 16, 1, 1, 3, 2, 1, 1]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - VectorWidthA: [1]
        - StoreRemapVectorWidth: [-1, 1, 2]
