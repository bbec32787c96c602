# Converted inputs and the ring shift, for instructions that take 32 elements of K.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeB: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - ConvertAfterDS: [False, True]
        - Groups:
            - - {StreamK: 3}
              - {GlobalReadVectorWidthB: 4, BAddrInterleave: True, KRingShift: True}

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      DataTypeA: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - ConvertAfterDS: [False, True]
        - VectorWidthA: [1, 2]
