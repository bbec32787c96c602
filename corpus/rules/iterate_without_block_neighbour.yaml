# The valid neighbours of iterate_without_block.yaml: the input has a block, or it is the other one that iterates.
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
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {TDMIterateMode: 1, LdsBlockSizePerPadA: 256}
              - {TDMIterateMode: 2, LdsBlockSizePerPadA: 0}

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
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {TDMIterateMode: 1, LdsBlockSizePerPadB: 0}
              - {TDMIterateMode: 3, LdsPadB: 8, LdsBlockSizePerPadB: 256}
