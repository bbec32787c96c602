# A split of K may be part of a wave only where each thread multiplies and stores for itself.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: s}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[16, 2, 2]]
        - DepthU: [16]
        - Groups:
            - - {StoreRemapVectorWidth: 2}
              - {MatrixInstruction: [16, 16, 4, 1], ThreadTile: [1, 16]}
              - {LoopTail: False, DepthU: -3}
              - {PersistentKernel: 1, StreamK: 1}
              - {WorkGroup: [8, 8, 3], DepthU: 24}
