# B loaded before A: always, or in every second trip.
TestParameters:
  marks: [skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - PrefetchGlobalRead: [1, 2]
        - Groups:
            - - {SwapGlobalReadOrder: 1}
              - {UnrollLoopSwapGlobalReadOrder: 1}
