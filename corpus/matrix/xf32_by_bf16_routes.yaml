# xf32 made of bf16, from an input that is converted late, swizzled, or loaded straight to registers.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
      DataTypeA: H
      SwizzleTensorB: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - ConvertAfterDS: [True]
        - Groups:
            - - {DirectToVgprA: False}
              - {DirectToVgprA: True}
