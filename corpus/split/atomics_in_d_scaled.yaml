# Atomics in an f32 D from f16 inputs, with every scale.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      UseBias: 2
      UseScaleAB: Scalar
      UseScaleCD: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 2, 1, 2]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 3, GlobalSplitUAlgorithm: SingleBuffer}
              - {StreamK: 1, StreamKAtomic: 1}
              - {StreamK: 2, StreamKAtomic: 1}
              - {StreamK: 3, StreamKAtomic: 1}
