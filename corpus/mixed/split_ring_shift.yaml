# The ring shift where the tail belongs to one of several workgroups.
TestParameters:
  marks: [skip-gfx1250]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [64]
        - GlobalReadVectorWidthA: [4]
        - GlobalReadVectorWidthB: [2]
        - BAddrInterleave: [True]
        - KRingShift: [True]
        - Groups:
            - - {GlobalSplitU: 3}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 4, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 2}
