# What does not go with a sparse input, and what is not built for one.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]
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
      Sparse: 1
      MetadataLayout: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 1, 1]]
        - DepthU: [64]
        - Groups:
            - - {SourceSwap: True}
              - {DirectToVgprA: True}
              - {DirectToVgprB: True}
              - {MatrixInstruction: [16, 16, 16, 1, 1, 2, 2, 1, 1]}
              - {MatrixInstruction: []}
              - {DirectToVgprSparseMetadata: True, VectorWidthA: 2}
              - {LdsPadMetadata: 1, VectorWidthA: 2}
              - {LocalReadVectorWidth: 16}
              - {LocalReadVectorWidth: 32}
              - {TDMInst: 3}
              - {BAddrInterleave: True}

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 2
      DataTypeA: F8
      DataTypeB: F8
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 1, 1]]
        - DepthU: [64]
        - Groups:
            - - {SourceSwap: False}
              - {SourceSwap: True, ConvertAfterDS: True, LocalReadVectorWidth: 16}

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
      SwizzleTensorB: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 1, 1]]
        - DepthU: [64]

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
      MetadataLayout: 2
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 1, 1]]
        - DepthU: [64]
