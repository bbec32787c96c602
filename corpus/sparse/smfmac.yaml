# A sparse A or B in each layout, and each way for its index to the instruction.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
      Sparse: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - Groups:
            - - {LdsPadMetadata: -1, PrefetchGlobalRead: 2}
              - {DirectToVgprSparseMetadata: True, NonTemporalMetadata: 4}
              - {TransposeLDSMetadata: 0, VectorWidthA: 2, LdsPadMetadata: 2, WorkGroup: [16, 16, 2]}
              - {DirectToLds: 1, GlobalReadVectorWidthA: 2, GlobalReadVectorWidthB: 2, LdsPadMetadata: -1}
              - {DirectToLds: 2, GlobalReadVectorWidthA: 2, DirectToLdsMetadata: 0}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      Sparse: 2
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 32, 1, 1, 1, 2, 1, 1]]
        - DepthU: [32]
        - SourceSwap: [True]
        - Groups:
            - - {GlobalSplitU: 2}
              - {TransposeLDSMetadata: 0, VectorWidthB: 2}

  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 1
      MetadataLayout: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 2, 1, 1, 1]]
        - DepthU: [128]
        - Groups:
            - - {AssertFree0ElementMultiple: 4, LdsPadMetadata: 4, LdsBlockSizePerPadMetadata: 64}
              - {DirectToVgprSparseMetadata: True, StreamK: 3}
