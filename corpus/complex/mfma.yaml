# Complex types on the real matrix instructions, with each choice of conjugates.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 2]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: Z
      DestDataType: Z
      ComputeDataType: Z
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      ComplexConjugateA: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 2, 1]]
        - DepthU: [8]
        - SourceSwap: [True]
