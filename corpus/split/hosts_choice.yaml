# Version 5.0.0's host may choose GlobalSplitU itself, and may launch a Stream-K kernel with slices.
GlobalParameters:
  MinimumRequiredVersion: 5.0.0

TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: H, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, Batched: True, UseScaleAlphaVec: 1}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - Groups:
            - - {GlobalSplitU: -1}
              - {GlobalSplitU: -1, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: -1, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
              - {StreamK: 3, WorkGroup: [16, 4, 2]}

  - - {OperationType: GEMM, DataType: F8, DestDataType: F8, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1], [16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]
        - GlobalSplitU: [2]

  - - {OperationType: GEMM, DataType: S, Batched: True, Gradient: True, UseBias: 1, BiasSrc: D}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [-1]]

  - - {OperationType: GEMM, DataType: S, Batched: True, Gradient: True, UseBias: 1, BiasSrc: A}
    - ExpectRejection: True
      ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [-1]]

  - - {OperationType: GEMM, DataType: S, UseScaleAlphaVec: 3}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], StreamK: [3], StreamKAtomic: [0, 1]]

  - - {OperationType: GEMM, DataType: I8, DestDataType: I8, ComputeDataType: I, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, Batched: True, StridedBatched: False}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1], [16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]
        - GlobalSplitU: [-1]
