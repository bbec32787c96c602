# Neither the mover nor the prefetch to L2 follows a swizzled input.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorA: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - WavefrontSize: [32]
        - Groups:
            - - {PrefetchGL2: 1}
              - {TDMInst: 3}
