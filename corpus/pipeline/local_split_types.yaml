# Sums of f32 and f64 across splits, with direct loads too.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 1, 1]]
        - DepthU: [32]
        - WorkGroup: [[4, 4, 4]]
        - Groups:
            - - {DirectToLds: 1}
              - {DirectToVgprB: True}
              - {MIArchVgpr: True}

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 2, 1]]
        - DepthU: [16]
        - WorkGroup: [[4, 4, 2]]
