# The prefetch of the next tile does not know the layout of a swizzled input.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False, Batched: True, SwizzleTensorA: True}
    - &streaming
      ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]
        - StreamK: [3]
        - PrefetchAcrossPersistent: [1]
  - - {OperationType: GEMM, DataType: H, ComputeDataType: S, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False, Batched: True, SwizzleTensorB: True}
    - *streaming
