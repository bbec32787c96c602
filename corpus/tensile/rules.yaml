# Tensile's own rules for depth, widths, prefetch and the order of LDS.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: s
      TransposeA: False
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
      ForkParameters:
        - Groups:
            - - {DepthU: -1}
              - {DepthU: -2, ThreadTile: [4, 2], GlobalReadVectorWidth: 4}
              - {DepthU: -4, PrefetchLocalRead: 0}
              - {DepthU: 4, LoopTail: False, PreloadKernelArguments: -1}
              - {DepthU: 4, ThreadTile: [6, 4], FractionalLoad: 1}
              - {DepthU: 8, GlobalSplitU: 2, GlobalSplitUSummationAssignmentRoundRobin: False}
              - {DepthU: 8, PersistentKernel: -1}
              - {DepthU: 16, WorkGroup: [4, 4, 4]}
              - {DepthU: 16, WorkGroup: [8, 4, 4], GlobalSplitU: 2}
              - {DepthU: 8, GlobalSplitU: 3, GlobalSplitUAlgorithm: MultipleBuffer, PersistentKernel: 4}

  - - OperationType: GEMM
      DataType: h
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 1, 1]]
        - ScheduleIterAlg: [3]
        - DepthU: [32]
      ForkParameters:
        - Groups:
            - - {TransposeLDS: -1, PrefetchLocalRead: 3}
              - {UnrollMajorLDSA: True, LdsBlockSizePerPad: 128}
              - {UnrollMajorLDSB: True, StoreRemapVectorWidth: 4}
              - {MatrixInstruction: [32, 32, 8, 1], WorkGroup: [16, 8, 1], ThreadTile: [1, 32]}

  - - OperationType: GEMM
      DataType: d
      TransposeA: False
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 1, 1]]
        - SourceSwap: [True]
        - VectorWidth: [2]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {DirectToVgprA: True, LocalReadVectorWidth: 2}
              - {DirectToVgprB: True, GlobalReadVectorWidth: 2}
              - {UnrollMajorLDSA: True, UnrollMajorLDSB: True}

  - - OperationType: GEMM
      DataType: s
      TransposeA: True
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 2]]
        - TransposeLDS: [1]
      ForkParameters:
        - Groups:
            - - {DepthU: 64, GlobalReadVectorWidth: 4}
