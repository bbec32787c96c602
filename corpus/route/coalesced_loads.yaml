# A line taken in more loads than it needs, and lines that are no power of two long.
TestParameters:
  marks: [skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 3, 1, 2, 2]]
        - DepthU: [32]
        - GlobalReadVectorWidthA: [2]
        - GlobalReadVectorWidthB: [2]
        - Groups:
            - - {NumLoadsCoalescedA: 3}
              - {NumLoadsCoalescedA: 6}
              - {NumLoadsCoalescedB: 2}
              - {NumLoadsCoalescedB: -1}
