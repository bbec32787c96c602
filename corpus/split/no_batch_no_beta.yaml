# The arguments of a split, where those of the batch and of beta are absent.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: False
      Batched: False
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [16]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
