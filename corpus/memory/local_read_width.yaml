# One local read serves one, two or four matrix instructions.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 1, 1, 2, 1]]
        - DepthU: [16]
        - LocalReadVectorWidth: [1, 2, 4]
