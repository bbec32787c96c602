# Integer sums are converted to f32 before alpha.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: I8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]
