# xf32 on a target that has no instruction for it: three products of bf16.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      F32XdlMathOp: X
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalReadVectorWidthB: 8}
              - {VectorWidthA: 1, DirectToVgprB: True}

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      F32XdlMathOp: X
      Gradient: True
      UseBias: 1
      BiasSrc: B
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [64]
        - WavefrontSize: [-1]
