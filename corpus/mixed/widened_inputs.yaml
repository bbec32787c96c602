# An 8-bit float operand multiplied as f16, converted before LDS, after it, or with no LDS.
TestParameters:
  marks: [skip-gfx90a, skip-gfx1100, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - DepthU: [32]
        - Groups:
            - - {ConvertAfterDS: False}
              - {ConvertAfterDS: True}
              - {TransposeLDS: 2, GlobalReadVectorWidthA: 1}
              - {DirectToVgprA: True}

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeB: B8
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - DepthU: [32]
        - Groups:
            - - {ConvertAfterDS: False}
              - {ConvertAfterDS: True}
              - {TransposeLDS: 2, GlobalReadVectorWidthB: 1}
              - {DirectToVgprB: True}
