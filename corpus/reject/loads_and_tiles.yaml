# Widths, depths and workgroups that do not divide, one cause each.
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
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - Groups:
            - - {WorkGroup: [4, 4, 4]}
              - {GlobalReadVectorWidthA: 3}
              - {GlobalReadVectorWidthA: -2}
              - {DirectToVgprA: True, GlobalReadVectorWidthA: 8, LocalReadVectorWidth: 4}
              - {DepthU: 8}
              - {DepthU: 24}
              - {LdsPadA: 8, LdsBlockSizePerPadA: 24}
              - {MatrixInstruction: [16, 16, 16, 1, 2, 1, 1, 1, 1]}
              - {MatrixInstruction: [16, 16, 16, 4, 3, 1, 1, 1, 1]}
              - {MatrixInstruction: [16, 32, 16, 1, 1, 1, 1, 1, 1]}

  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [1024]

  - - OperationType: GEMM
      DataType: D
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 16, 1, 4, 1]]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[64, 32, 1]]
        - ThreadTile: [[1, 1]]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: I8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      DataTypeA: H
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: F8
      DestDataType: D
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
