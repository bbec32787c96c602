# A microscaled kernel loads its GEMM's arguments a second time, for the epilogue.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: F8, DestDataType: S, ComputeDataType: S, HighPrecisionAccumulate: True,
       MXBlockA: 32, MXBlockB: 32, TransposeA: True, TransposeB: False, Batched: True, GroupedGemm: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
