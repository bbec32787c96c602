# f32 that the multiplier cuts to 10 bits of fraction, at twice the depth.
TestParameters:
  ExpectRejection: [gfx90a, gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      F32XdlMathOp: X
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 8, 1, 1, 2, 1, 1, 2]
            - [32, 32, 4, 1, 1, 1, 1, 2, 1]
        - DepthU: [16]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      F32XdlMathOp: X
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 8, 1, 1, 2, 1, 2, 1]]
        - DepthU: [16]
