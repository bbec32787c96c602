# fp4 and fp6 with no scales, through buffer loads. With rows contiguous they need transposing reads.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 2, 2, 1]]
        - DepthU: [256]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalReadVectorWidthA: 2}
              - {LdsPadA: 8, LdsBlockSizePerPadA: 0}
              - {LdsPadB: 0}

  - - OperationType: GEMM
      DataType: F6
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 2]]
        - DepthU: [128]
        - WavefrontSize: [-1]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 1, 2]]
        - DepthU: [128]
        - WavefrontSize: [-1]
        - LDSTrInst: [True]
