# What a grouped launch, or one with arrays of pointers, cannot give a kernel.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, Batched: True, GroupedGemm: True}
    - ForkParameters:
        - MatrixInstruction: &single [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - Groups:
            - - {StreamK: 3}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}

  - - {OperationType: GEMM, DataType: S, Batched: True, GroupedGemm: True, Gradient: True, UseBias: 1, BiasSrc: D}
    - ForkParameters: [MatrixInstruction: *single]

  - - {OperationType: GEMM, DataType: F8, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, StochasticRounding: True}
    - ForkParameters: [MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]], DepthU: [32]]

  - - {OperationType: GEMM, DataType: S, StridedBatched: False}
    - ForkParameters: [MatrixInstruction: *single]

  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False}
    - ForkParameters:
        - MatrixInstruction: *single
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [MultipleBufferSingleKernel]

  - - {OperationType: GEMM, DataType: F8, DestDataType: S, ComputeDataType: S, HighPrecisionAccumulate: True,
       MXBlockA: 32, MXBlockB: 32, TransposeA: True, TransposeB: False, Batched: True, StridedBatched: False}
    - ForkParameters: [MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]], DepthU: [256]]

  # Not built: a second kernel would have to find each batch's bias.
  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, Gradient: True, UseBias: 1, BiasSrc: D}
    - ForkParameters: [MatrixInstruction: *single]
  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, Gradient: True, UseBias: 1, BiasSrc: A}
    - ForkParameters: [MatrixInstruction: *single, GlobalSplitU: [2]]
