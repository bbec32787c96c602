# A bias and factors of alpha along N, and along the side that an argument picks.
TestParameters:
  marks: [skip-gfx950, skip-gfx1100, skip-gfx1250]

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
      UseBias: 2
      UseScaleAlphaVec: 2
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 1, 2, 1, 2]
            - [16, 16, 16, 1, 1, 2, 3, 2, 1]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: False
      UseBias: 3
      UseScaleAlphaVec: 3
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - SourceSwap: [False, True]
        - StoreRemapVectorWidth: [0, 4]
