# The ring shift with wider elements, and with the direct routes.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - BAddrInterleave: [True]
        - KRingShift: [True]
        - Groups:
            - - {UseSgprForGRO: 1}
              - {DirectToLds: 2}
              - {DirectToVgprA: True}

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 2]]
        - DepthU: [16]
        - BAddrInterleave: [True]
        - KRingShift: [True]
        - PrefetchGlobalRead: [0, 2]
