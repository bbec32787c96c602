# The debug settings of Stream-K, whole tiles only, and the newer names, which give the same kernels as the older.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {StreamK: 1, DebugStreamK: 1}
              - {StreamK: 2, DebugStreamK: 2}
              - {StreamK: 3, DebugStreamK: 3}
              - {StreamK: 3, StreamKXCCMapping: 8, GlobalSplitU: 4}
              - {TileProcessingStrategy: StreamK, PersistentXCCMapping: 8, GlobalSplitU: 0}
              - {StreamK: 3, StreamKForceDPOnly: 1}
              - {TileProcessingStrategy: DataParallel}
