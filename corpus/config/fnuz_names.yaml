# F8N and B8N name gfx942's 8-bit floats outright, so elsewhere they are not built.
TestParameters:
  marks: [skip-gfx90a]
  ExpectRejection: [gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8B8N
      DataTypeA: F8N
      DataTypeB: B8N
      DestDataType: s
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
