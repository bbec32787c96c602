# Settings for splitting K that contradict each other, do not suit the problem, or are not built.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - Groups:
            - - {StreamK: 2, TileProcessingStrategy: StreamK}
              - {StreamK: 3, StreamKXCCMapping: 2, PersistentXCCMapping: 4}
              - {StreamK: 1, StreamKForceDPOnly: 1}
              - {StreamK: 3, StreamKAtomic: 1}
              - {WorkGroupMappingXCC: 8, WorkGroupMappingXCCGroup: 12}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: AtomicDest}
              - {StreamK: 4}
              - {StreamK: 3, DebugStreamK: 1, BAddrInterleave: True, KRingShift: True}
