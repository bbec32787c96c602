# Spare LDS claimed, so that fewer workgroups share a compute unit. The last limit is met without.
TestParameters:
  marks: [skip-gfx90a]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 2]]
        - DepthU: [32]
        - MaxOccupancy: [1, 3, 39]
