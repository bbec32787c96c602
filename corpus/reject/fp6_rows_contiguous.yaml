# A transposing read of fp6 needs an alignment that a packed tile does not have.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F6
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 2, 2, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - LDSTrInst: [True]
