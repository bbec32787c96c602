# Every way from memory to the multiplier, over a share of K.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 2, 1]]
        - DepthU: [32]
        - Groups:
            - - {GlobalSplitU: 3}
              - {StreamK: 2}
            - - {DirectToLds: 1, GlobalReadVectorWidthA: 2, GlobalReadVectorWidthB: 2}
              - {DirectToVgprA: True, PrefetchGlobalRead: 2}
              - {UseSgprForGRO: 1, AssertSummationElementMultiple: 32}
              - {MIArchVgpr: True, 1LDSBuffer: 1}
              - {BAddrInterleave: True}
              - {BAddrInterleave: True, KRingShift: True}
