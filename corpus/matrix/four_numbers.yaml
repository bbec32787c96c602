# A four-number MatrixInstruction leaves the tile to WorkGroup and ThreadTile.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1]]
        - DepthU: [8]
        - WorkGroup: [[32, 4, 1]]
        - ThreadTile: [[1, 32]]
