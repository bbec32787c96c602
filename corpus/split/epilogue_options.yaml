# Scales, E and the store options, in the kernel that finishes a shared tile.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1201, skip-gfx1250]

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
      UseBias: 3
      UseScaleAB: Vector
      UseScaleCD: True
      UseE: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: MultipleBufferSingleKernel}
              - {StreamK: 3}
            - - {StoreRemapVectorWidth: 4, StoreSyncOpt: 1}
              - {StorePriorityOpt: True, NumElementsPerBatchStore: 2, NonTemporalWS: 3}
