# Loads straight to LDS: of elements wider than a dword, and with the lanes of a line spread over the wave.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: d
      TransposeA: False
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 2, 1]]
        - TransposeLDS: [1]
        - DepthU: [8]
      ForkParameters:
        - Groups:
            - - {DirectToLds: True}
              - {DirectToLdsB: True, WaveSeparateGlobalReadB: 1}

  - - OperationType: GEMM
      DataType: h
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      Batched: True
    - BenchmarkCommonParameters:
        - KernelLanguage: [Assembly]
        - EdgeType: [ShiftPtr]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - TransposeLDS: [1]
        - DepthU: [32]
      ForkParameters:
        - Groups:
            - - {DirectToLds: True, ThreadSeparateGlobalReadA: 1, ThreadSeparateGlobalReadB: 2}
              - {DirectToLdsA: True, ThreadSeparateGlobalReadA: 4, WaveSeparateGlobalReadA: 1}
              - {ThreadSeparateGlobalReadA: 2, DirectToVgprB: True, GlobalReadVectorWidth: 4, ThreadSeparateGlobalReadB: 1}
