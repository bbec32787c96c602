# Direct loads of 32- and 64-bit elements, whole and in pieces.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 2, 1]]
        - DepthU: [32]
        - DirectToVgprA: [True]
        - Groups:
            - - {GlobalReadVectorWidthA: 4}
              - {GlobalReadVectorWidthA: 2, LocalReadVectorWidth: 4}

  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 2, 1]]
        - DepthU: [8]
        - DirectToVgprA: [True]
        - PrefetchGlobalRead: [1, 2]
