# Solution parameters of each type that TensileLite builds and kernelpin names as unsupported.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - Groups:
            - - StreamK: 3
                WorkAssignment: Hybrid
              - AssertAILessThanEqual: 0.25
              - WaveSplitK: True
              - AssertSizeEqual: {1: 8, 0: 16}
    - CustomKernels: [HandWrittenGemm]
