# Partial sums are integers, even where the epilogue computes in f32.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [64]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
              - {StreamK: 1, StreamKAtomic: 1}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
