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
       Batched: True, UseBeta: False, UseBias: 2, BiasDataTypeList: [H], UseScaleAlphaVec: 2, UseScaleCD: True,
       Activation: True, ActivationType: hipblaslt_all, UseE: True}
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

  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, UseE: True,
       Activation: True, ActivationType: hipblaslt_all}
    - ExpectRejection: True
      ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [2]]

  # A group of f64 gets vectors of 4 whatever M is.
  - - {OperationType: GEMM, DataType: D, Batched: True, GroupedGemm: True, UseScaleAlphaVec: 1}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [2]]

  - - {OperationType: GEMM, DataType: H, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       Batched: True, StridedBatched: False, UseBias: 1, UseScaleAlphaVec: 1}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [SingleBuffer]

  - - {OperationType: GEMM, DataType: H, DestDataType: H, ComputeDataType: S, HighPrecisionAccumulate: True,
       UseBias: 3, UseScaleAlphaVec: 3, UseE: True, Activation: True, ActivationType: all, ActivationComputeDataType: H}
    - ForkParameters: [MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]], DepthU: [32], GlobalSplitU: [2]]

  - - {OperationType: GEMM, DataType: S, Gradient: True, UseBias: 1, BiasSrc: D, Activation: True,
       ActivationType: all, ActivationNoGuard: True}
    - ForkParameters: [WorkGroup: [[8, 8, 1]], ThreadTile: [[1, 1]], DepthU: [8], GlobalSplitU: [-1]]
