# No pad, a pad on each line, pads that force narrower accesses, and blocks that do not line up with lines.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 1, 2]]
        - DepthU: [32]
        - Groups:
            - - {LdsPadA: 0, LdsPadB: 0}
              - {LdsBlockSizePerPadA: 0, LdsBlockSizePerPadB: 1024}
              - {LdsPadA: 2, LdsPadB: 4}
              - {DepthU: 48, LdsBlockSizePerPadA: 64}

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 3, 1, 1, 2]]
        - DepthU: [8]
        - LdsPadA: [1, 16]
        - LdsBlockSizePerPadA: [0]
