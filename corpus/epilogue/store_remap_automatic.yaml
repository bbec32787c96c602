# The automatic remap is left out with SourceSwap, and where LDS has no room for it.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
        - StoreRemapVectorWidth: [-1]
        - Groups:
            - - {SourceSwap: True}
              - {WorkGroup: [16, 16, 2]}
