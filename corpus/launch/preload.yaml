# With and without arguments preloaded into scalar registers.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 2, 1]]
        - DepthU: [8]
        - PreloadKernArgs: [False, True]
        - WavefrontSize: [-1]
