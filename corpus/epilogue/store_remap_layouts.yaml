# The remap from every layout of results: 32 rows, blocks, f64, and either order of sources.
TestParameters:
  marks: [skip-gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [32, 32, 2, 1, 1, 1, 1, 2, 1]
            - [16, 16, 1, 4, 2, 1, 1, 1, 1]
            - [4, 4, 1, 16, 4, 2, 2, 1, 2]
        - DepthU: [16]
        - SourceSwap: [False, True]
        - StoreRemapVectorWidth: [4]
        - NumElementsPerBatchStore: [0, 1]

  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 4, 1, 1, 2, 1, 1, 2]
            - [4, 4, 4, 4, 2, 2, 2, 1, 1]
        - DepthU: [8]
        - SourceSwap: [False, True]
        - StoreRemapVectorWidth: [2]
