# What a helper's name and arguments leave open, or leave out.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  # The K loop scales the inputs that it narrows, and the conversion kernel scales them again.
  - - {OperationType: GEMM, DataTypeA: H, DataTypeB: H, DataType: F8, DestDataType: H, ComputeDataType: S,
       HighPrecisionAccumulate: True, TransposeA: True, TransposeB: False, Batched: True, UseScaleAB: Scalar}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [MultipleBuffer, SingleBuffer, MultipleBufferSingleKernel]

  # The host also names an f32 bias, for calls that have none. No kernel needs the scale of C.
  - - {OperationType: GEMM, DataType: H, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       Batched: True, UseBeta: False, UseBias: 2, BiasDataTypeList: [H], UseScaleAlphaVec: 2, UseScaleCD: True, UseE: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [SingleBuffer]

  - - {OperationType: GEMM, DataType: D, Batched: True, UseBias: 3}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [MultipleBuffer, SingleBuffer]

  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, UseE: True}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [2]]

  - - {OperationType: GEMM, DataType: S, Batched: True, UseE: True}
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [SingleBuffer]
