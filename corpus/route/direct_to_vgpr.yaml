# Each lane loads its own fragments, for either operand and either layout.
TestParameters:
  marks: [skip-gfx1250]
  Expect:
    - Name: with both operands direct, LDS is not used
      Lacks: ds_*
      Problems: [2]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 2, 1]]
        - DepthU: [64]
        - DirectToVgprA: [True]
        - PrefetchGlobalRead: [0, 1, 2]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 2]]
        - DepthU: [32]
        - DirectToVgprB: [True]
        - VectorWidthB: [1, 2]
        - ScheduleIterAlg: [2, 3]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 1]]
        - DepthU: [32]
        - DirectToVgprA: [True]
        - DirectToVgprB: [True]
        - UseSgprForGRO: [0, 1]
