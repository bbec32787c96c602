# 8-bit floats through every activation, with a plain loop.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B8F8
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: all
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - PrefetchGlobalRead: [0, 1]
        - ExpandPointerSwap: [False]
        - ScheduleIterAlg: [1]
