# Types by Tensile's numbers, sizes among the parameters, and keys that other settings leave nothing to do.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: 10, DestDataType: 0, HighPrecisionAccumulate: True, TransposeA: True,
       TransposeB: False}
    - BenchmarkCommonParameters:
        - ProblemSizes: [Exact: [32, 32, 64]]
        - KernelLanguage: [Assembly]
        - MACInstruction: [MAD]
        - MatrixInstruction: [[16, 16, 32, 1]]
        - WorkGroup: [[16, 4, 1]]
        - ThreadTile: [[2, 16]]
        - DepthU: [32]
      ForkParameters:
        - Groups:
            - - {SuppressNoLoadLoop: True, PrefetchGlobalRead: 0, VectorWidthB: 1, LdsBlockSizePerPadA: 128}
              - {PersistentKernel: 1, WorkGroupMapping: -4, PrefetchAcrossPersistent: 1, UnrollMajorLDSA: True}
              - {SuppressNoLoadLoop: True, BufferLoad: False, GlobalLoadVectorWidthA: 8}

  - - {OperationType: GEMM, DataType: F8, ComputeDataType: S, HighPrecisionAccumulate: True}
    - ForkParameters:
        - KernelLanguage: [Assembly]
        - BufferStore: [False]
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [-3]
        - FractionalLoad: [2]
