# Kernels with no matrix instruction have accumulators of one value each.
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
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 3]]
        - DepthU: [8]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
