# The descriptor's own pads, from the least block to the largest. A wave's share starts on a block, or the wave sits out.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 2]]
        - DepthU: [32]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {LdsPadA: 0, LdsPadB: 2, LdsBlockSizePerPadB: 16}
              - {LdsPadA: 64, LdsBlockSizePerPadA: 1024}
              - {LdsPadA: 8, LdsBlockSizePerPadA: 0}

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 8]]
        - DepthU: [32]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - LdsBlockSizePerPadA: [1024]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 4, 1, 1, 1]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - ClusterLocalRead: [0]
