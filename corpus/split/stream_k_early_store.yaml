# With sums in ordinary registers, Stream-K stores a part of a tile so soon after the last product that it has to wait.
TestParameters:
  marks: [skip-gfx942]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: D, TransposeA: False, TransposeB: True, Batched: False, UseBeta: False}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - MIArchVgpr: [True]
        - StreamK: [1]
