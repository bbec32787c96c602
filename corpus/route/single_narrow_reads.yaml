# Rows contiguous in LDS, read an element at a time. Two reads share a register where a d16 read allows it.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1250]
  Expect:
    - Name: halves are merged
      In: MainLoop
      Contains: ds_load_u*_d16_hi
      Targets: [gfx1100, gfx1201]

BenchmarkProblems:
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - VectorWidthA: [1]
        - PrefetchLocalRead: [0, 1]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - VectorWidthA: [1]
        - PrefetchLocalRead: [0, 1]
