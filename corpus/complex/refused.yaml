# A complex GEMM has one type throughout, and nothing but alpha and beta in its epilogue.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: C
      DestDataType: Z
      ComputeDataType: C
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: Z
      DestDataType: Z
      ComputeDataType: Z
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
