# Sums of A that have no room to meet in, and sums of an input that is packed or has block scales.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      BiasSrc: A
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 17, 4, 4, 1]]
        - WorkGroup: [[64, 4, 4]]
        - DepthU: [16]
        - PrefetchGlobalRead: [0]
        - GlobalReadVectorWidthA: [1]
        - LocalReadVectorWidth: [1]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      BiasSrc: A
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]

  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Gradient: True
      UseBias: 1
      BiasSrc: B
      MXBlockA: 32
      MXBlockB: 32
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [256]
