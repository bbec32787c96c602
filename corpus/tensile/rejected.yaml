# What Tensile's files can ask for and is invalid, or not built.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: s
      TransposeA: True
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - DepthU: [8]
        - WavefrontSize: [-1]
      ForkParameters:
        - Groups:
            - - {KernelLanguage: Source}
              - {MACInstruction: MAD}
              - {LoopTail: False, DepthU: 24}
              - {PersistentKernel: 2}
              - {PersistentKernel: 1, PrefetchAcrossPersistent: 1, BufferLoad: False}
              - {StoreCInUnroll: True, StoreCInUnrollExact: True}
              - {LocalDotLayout: 2}
              - {DepthU: -1, ThreadTile: [8, 8]}
              - {DepthU: 2, ThreadTile: [2, 2], FractionalLoad: 1}
              - {ThreadSeparateGlobalReadA: 4}
              - {ThreadSeparateGlobalReadA: 1, WorkGroup: [16, 8, 1], DepthU: 128, GlobalReadVectorWidth: 1}
              - {CustomKernelName: by_hand}
              - {WorkGroup: [4, 4, 1]}
              - {BufferLoad: False, DepthU: 1024, StaggerU: 0}

  - - OperationType: GEMM
      DataType: d
      TransposeA: True
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - TransposeLDS: [1]
        - DepthU: [8]
        - DirectToLds: [True]
      ForkParameters:
        - Groups:
            - - {ThreadSeparateGlobalReadA: 1}

  - - OperationType: GEMM
      DataType: h
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - DepthU: [16]
        - DirectToLds: [True]
      ForkParameters:
        - Groups:
            - - {TransposeLDS: 0}
              - {TransposeLDS: 1, ThreadSeparateGlobalReadB: 4}

  - - OperationType: GEMM
      DataType: h
      TransposeA: False
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - DepthU: [16]
        - WavefrontSize: [-1]
      ForkParameters:
        - Groups:
            - - {GlobalSplitU: 2}

  - - {OperationType: TensorContraction, DataType: s, NumIndicesC: 2, IndexAssignmentsA: [0, 2, 3],
       IndexAssignmentsB: [3, 2, 1]}
    - BenchmarkFinalParameters:
        - ProblemSizes: [Exact: [8, 8, 2, 3]]
