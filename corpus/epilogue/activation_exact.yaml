# f64 and i32 have the activations that need no exponential.
BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: all
      UseBias: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 2]]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Activation: True
      ActivationType: all
      UseBias: 1
      UseScaleAlphaVec: 1
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 16, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
        - DepthU: [64]
