# Loads to LDS under each way of splitting K, where a workgroup may start in the middle of K.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - DirectToLds: [1, 3]
        - PrefetchGlobalRead: [2]
        - Groups:
            - - {GlobalSplitU: 3}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 4, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 2}
