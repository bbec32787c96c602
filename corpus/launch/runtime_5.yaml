# A file for version 5.0.0 gives kernels that take the arguments and the grid of that version's host.
GlobalParameters:
  MinimumRequiredVersion: 5.0.0

TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, TransposeA: True, TransposeB: False, Batched: True, UseBias: 1}
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - DepthU: [8]
        - Groups:
            - - {PreloadKernArgs: True}
              - {StreamK: 1}
              - {StreamK: 3}
              - {TileProcessingStrategy: DataParallel}
              - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}

  - - {OperationType: GEMM, DataType: S}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], StreamK: [2]]

  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8]]

  - - {OperationType: GEMM, DataType: S, Batched: True, GroupedGemm: True}
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [MultipleBufferSingleKernel]
