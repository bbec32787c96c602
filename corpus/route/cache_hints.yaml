# Cache bits on the loads of A and B, and one value for all four matrices.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - Groups:
            - - {NonTemporalA: 1}
              - {NonTemporalB: 2}
              - {NonTemporalA: 4, NonTemporalB: 7}
              - {NonTemporal: 3}
