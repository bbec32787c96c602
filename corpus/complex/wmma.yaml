# gfx1250's f32 instruction takes two elements from a lane, whose parts have to be sorted.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      ComplexConjugateB: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 1, 1, 1]]
        - WavefrontSize: [32]
        - DepthU: [8]
