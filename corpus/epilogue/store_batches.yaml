# Smaller batches of stores, a pause after each, and a lower priority than the K loop.
TestParameters:
  marks: [skip-gfx942, skip-gfx1201, skip-gfx1250]
  Expect:
    - Name: the K loop runs at the highest priority
      Contains: s_setprio 3
    - Name: the epilogue runs at the lowest
      Contains: s_setprio 0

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - VectorWidthA: [1]
        - StorePriorityOpt: [True]
        - NumElementsPerBatchStore: [-1, 1, 2]
        - StoreSyncOpt: [0, 4]
        - VectorStore: [-1, 0]
