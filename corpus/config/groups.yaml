# Groups vary several parameters together, override the plain ones, and may list values of their own.
TestParameters:
  marks: [skip-gfx942, skip-gfx950]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s, TransposeA: False, TransposeB: True, Batched: True}
    - BenchmarkCommonParameters:
        - KernelLanguage: ["Assembly"]
        - GlobalReadPerMfma: [1.0]
      ForkParameters:
        - DepthU: [16]
        - WorkGroupMapping: [1, 4]
        - Groups:
            - - MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]
                WorkGroup: [16, 16, 1]
                ThreadTile: [2, 2]
              - MatrixInstruction: [32, 32, 2, 1, 1, 1, 1, 1, 1]
                DepthU: [4, 8]
