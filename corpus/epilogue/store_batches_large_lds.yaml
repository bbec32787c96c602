# With room for one workgroup only, an automatic batch turns the pause and the priorities off.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  Expect:
    - Name: there is no pause
      Lacks: s_sleep
    - Name: the priority stays as it is
      Lacks: s_setprio

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 2]]
        - DepthU: [64]
        - LdsPadA: [0]
        - LdsPadB: [0]
        - StaggerU: [0]
        - NumElementsPerBatchStore: [-1]
        - StorePriorityOpt: [True]
        - StoreSyncOpt: [4]
