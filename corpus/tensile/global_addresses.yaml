# BufferLoad and BufferStore off: global instructions, each under a mask of the lanes that are in range.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: h
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[4, 2]]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {BufferLoad: False, BufferStore: False, WavefrontSize: 64}
              - {BufferLoad: False, WavefrontSize: 32}

  - - OperationType: GEMM
      DataType: s
      TransposeA: True
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {BufferStore: False, GlobalSplitU: 2}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[4, 4]]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {BufferLoad: False}
