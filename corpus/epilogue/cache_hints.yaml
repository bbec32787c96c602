# Cache hints on the loads of C and the stores of D.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - WavefrontSize: [-1]
        - DepthU: [32]
        - NonTemporalC: [0, 3, 4]
        - NonTemporalD: [1, 6]
