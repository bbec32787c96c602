# Settings as a tuned library combines them: deep prefetch, one buffer, swapped sources and a full epilogue.
TestParameters:
  Expect:
    - Name: with two prefetches the main loop never drains its loads
      In: MainLoop
      Lacks: s_waitcnt vmcnt(0)
      Problems: [0]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      UseBias: 1
      UseScaleAlphaVec: 1
      Activation: True
      ActivationType: hipblaslt_all
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 3, 2, 2]]
        - DepthU: [64]
        - PrefetchGlobalRead: [2]
        - 1LDSBuffer: [1]
        - SourceSwap: [True]
        - PreloadKernArgs: [False]
        - AssertFree0ElementMultiple: [2]

  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 1, 2, 2, 1]]
        - DepthU: [16]
        - ScheduleIterAlg: [0, 1, 2]
        - ExpandPointerSwap: [False]
        - TransposeLDS: [2]
        - LdsPadB: [4]
