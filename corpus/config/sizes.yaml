# Every form of problem size, with and without a batch index. No kernel depends on them.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

GlobalParameters:
  MaxLDS: 163840
  NumElementsToValidate: 128

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s, Batched: True}
    - ForkParameters: &fork
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [17, 33, 2, 65]
            - Exact: [17, 33, 2, 65, 32, 32, 32, 64]
            - Exact: {sizes: [16, 16, 1, 16]}
            - Range: [[16, 48], 0, [1], [8, 8, 4, 40]]
            - MinStride: [0, 0, 0, 0]
  - - {OperationType: GEMM, DataType: s}
    - InitialSolutionParameters:
      ForkParameters: *fork
      BenchmarkFinalParameters:
        - ProblemSizes:
            - Exact: [17, 33, 65]
            - Range: [[16, 16, 32]]
