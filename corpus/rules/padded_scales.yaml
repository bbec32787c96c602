# Scales may be padded in LDS, on either side and at any block that the mover can state. No candidate is rejected.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 2, 2]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {LdsBlockSizePerPadMXSA: 0, LdsBlockSizePerPadMXSB: 0}
              - {LdsBlockSizePerPadMXSA: 128}
              - {LdsPadMXSB: 4, LdsBlockSizePerPadMXSB: 16}
              - {LdsPadMXSA: 8, LdsBlockSizePerPadMXSA: 32, LdsPadMXSB: 32, LdsBlockSizePerPadMXSB: 64}

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 4, 1, 1, 2]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
