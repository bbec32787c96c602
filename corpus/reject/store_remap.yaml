# Waves that cannot meet need LDS beyond the tiles, and here the tiles take all of it.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 2]]
        - DepthU: [64]
        - LdsPadA: [0]
        - LdsPadB: [0]
        - StaggerU: [0]
        - WorkGroup: [[16, 16, 2]]
        - StoreRemapVectorWidth: [4]
