# The lanes of a 32 x 32 instruction take two transposed blocks of rows. LDSTrInst resolves to off for f32.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [32, 32, 16, 1, 1, 1, 1, 2, 1]
            - [32, 32, 8, 1, 1, 1, 1, 1, 2]
        - DepthU: [32]
        - LDSTrInst: [True]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 64, 1, 1, 1, 1, 1, 1]]
        - DepthU: [256]
        - LDSTrInst: [True]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - LDSTrInst: [True]
