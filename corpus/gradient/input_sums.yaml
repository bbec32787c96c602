# The gradient of a bias as the sums of A or B: of each type, with more rows than threads, with blocks, under LocalSplitU,
# straight from memory, and with no matrix instruction.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      Batched: True
      Gradient: True
      UseBias: 1
      BiasSrc: A
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 6, 1, 1, 1], [32, 32, 8, 1, 1, 2, 1, 1, 2], [16, 16, 4, 4, 2, 1, 2, 2, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      BiasSrc: B
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 2]]
        - DepthU: [64]
        - WorkGroup: [[16, 8, 1], [16, 8, 2]]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
      Gradient: True
      UseBias: 1
      BiasSrc: A
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - DirectToVgprA: [True]

  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      Batched: True
      Gradient: True
      UseBias: 1
      BiasSrc: B
      BiasDataTypeList: [S, B]
      UseScaleAB: Scalar
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      Gradient: True
      UseBias: 1
      BiasSrc: B
    - ForkParameters:
        - ThreadTile: [[2, 2]]
        - WorkGroup: [[8, 8, 1]]
        - DepthU: [8]

  # Interleaved columns, of an input that is widened.
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      BiasSrc: B
      DataTypeB: F8
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - BAddrInterleave: [True]
