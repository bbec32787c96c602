# Scales of A and B as numbers and as vectors, and of C and D, where 8-bit floats need them.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Scalar
      UseScaleCD: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
            - [32, 32, 16, 1, 1, 1, 1, 2, 1]
        - DepthU: [64]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Vector
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 2, 3, 2, 1]
            - [32, 32, 16, 1, 1, 1, 1, 1, 2]
        - DepthU: [64]
        - SourceSwap: [False, True]
