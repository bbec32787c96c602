# Valid in TensileLite and not built here: each is reported by name, never ignored.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
        - Groups:
            - - {StreamKFixupTreeReduction: 1}
              - {DirectToLds: 1, StreamK: 5}
              - {WorkGroup: [16, 8, 3]}
              - {MatrixInstruction: [16, 16, 16, 1, 1, 1, 1, 3, 1]}
              - {VectorWidthA: 3}
              - {GlobalSplitU: -1, StreamK: 5}

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseInitialStridesAB: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
