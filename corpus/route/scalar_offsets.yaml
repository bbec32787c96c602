# The distances between a lane's lines in scalar registers, for few lines and for many.
TestParameters:
  marks: [skip-gfx1250]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - DepthU: [32]
        - UseSgprForGRO: [1]
        - GlobalReadVectorWidthA: [1, 4]

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - DepthU: [32]
        - UseSgprForGRO: [1]
        - GlobalReadVectorWidthA: [1, 4]
