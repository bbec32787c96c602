# LocalSplitU within each workgroup that shares a tile: only the first split's waves hand sums over.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [64]
        - WorkGroup: [[16, 4, 2]]
        - WavefrontSize: [-1]
        - StoreRemapVectorWidth: [0, 4]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
