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
              - {StreamK: 2, TileProcessingStrategy: DataParallel}
              - {StreamK: 3, StreamKForceDPOnly: 1, TileProcessingStrategy: StreamK}
              - {StreamK: 3, StreamKForceDPOnly: 1, TileProcessingStrategy: DataParallel, StreamKAtomic: 1}
              - {StreamK: 3, StreamKXCCMapping: 4, PersistentXCCMapping: 4, StreamKAtomic: 1}
              - {StreamK: 3, StreamKXCCMapping: 2, PersistentXCCMapping: 4}
              - {StreamK: 1, StreamKForceDPOnly: 1}
              - {StreamK: 3, StreamKAtomic: 1}
              - {WorkGroupMappingXCC: 8, WorkGroupMappingXCCGroup: 12}
              - {GlobalSplitU: 2, GlobalSplitUAlgorithm: AtomicDest}
              - {StreamK: 4}
              - {StreamK: 3, DebugStreamK: 1, BAddrInterleave: True, KRingShift: True}

  # Not built: the sums of A under a factor that the host chooses.
  - - {OperationType: GEMM, DataType: S, Batched: True, Gradient: True, UseBias: 1, BiasSrc: A}
    - ForkParameters: [MatrixInstruction: &single [[16, 16, 4, 1, 1, 1, 1, 1, 1]], GlobalSplitU: [-1]]

  # The conversion kernel gets no array of pointers for E.
  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, Activation: True, ActivationType: all,
       UseE: True}
    - ForkParameters: [MatrixInstruction: *single, GlobalSplitU: [2]]
