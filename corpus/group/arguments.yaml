# Groups whose arguments come from the host's table alone, or lie differently in it than in a user's struct.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False, Batched: True, GroupedGemm: True, SupportUserArgs: False}
    - &half
      ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  # With no batch and no beta, the table's pointers are out of step with the struct's.
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False, UseBeta: False, GroupedGemm: True, UseBias: 2}
    - *half

  # The struct cannot say which side the bias runs along, hold amax or hold arrays of pointers.
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, UseBias: 3}
    - *half
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, OutputAmaxD: True}
    - *half
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, StridedBatched: False}
    - *half

  # It has room for an alpha in f64, but not for the arguments of an activation.
  - - {OperationType: GEMM, DataType: D, Batched: True, GroupedGemm: True}
    - &double
      ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
  - - {OperationType: GEMM, DataType: D, Batched: True, GroupedGemm: True, Activation: True, ActivationType: all}
    - *double

  # The gradient of the bias needs A whatever alpha is, and so its array of pointers too.
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, StridedBatched: False, Gradient: True, UseBias: 1, BiasSrc: A}
    - *half

  # The table has an f16 activation's arguments in two bytes each, and the struct has none such.
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, Batched: True,
       GroupedGemm: True, Activation: True, ActivationType: all, ActivationComputeDataType: H}
    - *half
