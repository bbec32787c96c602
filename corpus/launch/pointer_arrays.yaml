# With StridedBatched off, each batch of A, B, C, D and the bias has a pointer of its own.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, TransposeA: True, TransposeB: False, Batched: True, StridedBatched: False,
       UseBias: 1}
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - DepthU: [8]
        - WavefrontSize: [-1]
        - Groups:
            - - {PreloadKernArgs: True}
              - {StreamK: 3}
              - {GlobalSplitU: 2}

  - - {OperationType: GEMM, DataType: S, Batched: True, StridedBatched: False, UseBeta: False}
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[1, 1]]
        - DepthU: [8]
        - WavefrontSize: [-1]
