# The kernel fits the register files, but not the share of each of 16 waves.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, TransposeA: False, TransposeB: True, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 4, 2, 4, 4]]
        - DepthU: [8]
