# Iterate mode repeats one pad block, so each input that iterates needs one. A pad of 0 clears the block too.
# Each candidate is one step from its neighbour in iterate_without_block_neighbour.yaml.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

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
            - - {TDMIterateMode: 1, LdsBlockSizePerPadA: 0}
              - {TDMIterateMode: 1, LdsPadA: 0}
              - {TDMIterateMode: 1, LdsPadA: 8, LdsBlockSizePerPadA: 0}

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
            - - {TDMIterateMode: 2, LdsBlockSizePerPadB: 0}
              - {TDMIterateMode: 3, LdsPadB: 0, LdsBlockSizePerPadB: 256}
