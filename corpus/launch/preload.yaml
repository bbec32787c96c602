# With and without arguments preloaded into scalar registers.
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
