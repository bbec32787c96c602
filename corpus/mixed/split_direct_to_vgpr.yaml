# Direct fragments under each way of splitting K, and with a split inside the workgroup too.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 1]]
        - DepthU: [32]
        - DirectToVgprA: [True]
        - WorkGroup: [[4, 4, 1], [4, 4, 2]]
        - Groups:
            - - {GlobalSplitU: 3}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 4, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 2}
