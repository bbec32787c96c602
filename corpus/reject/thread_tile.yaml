# Tiles that WorkGroup and ThreadTile cannot give, and what is not built without a matrix instruction.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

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
        - WavefrontSize: [-1]
        - DepthU: [8]
        - Groups:
            - - {WorkGroup: [4, 4, 1]}
              - {WorkGroup: [12, 16, 1]}
              - {ThreadTile: [32, 32]}
              - {MatrixInstruction: [16, 16, 4, 1], ThreadTile: [1, 8]}
              - {MatrixInstruction: [1, 1, 1, 64, 8, 1, 1, 1, 1]}

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - DepthU: [8]
