# Where D has the compute type and only scales follow the sum, the parts of a tile are added straight to D.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      UseBias: 1
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 2, 1]]
        - DepthU: [16]
        - WavefrontSize: [-1]
        - SourceSwap: [False, True]
        - Groups:
            - - {GlobalSplitU: 3, GlobalSplitUAlgorithm: SingleBuffer}
              - {StreamK: 1, StreamKAtomic: 1}
              - {StreamK: 2, StreamKAtomic: 1}
              - {StreamK: 3, StreamKAtomic: 1}
