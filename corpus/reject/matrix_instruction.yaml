# Instructions that do not exist, or do not fit the depth or the wave.
TestParameters:
  marks: [skip-gfx1100, skip-gfx1201, skip-gfx1250]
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 2, 2, 2]]
        - DepthU: [32]
        - Groups:
            - - {MatrixInstruction: [16, 16, 4, 1, 1, 1, 1, 1, 1]}
              - {MatrixInstruction: [16, 16, 16, 1, 1, 0, 1, 1, 1]}
              - {MatrixInstruction: [16, 16, 16, 1, 1, 1, 1, 8, 4]}
              - {DepthU: 24}
              - {WavefrontSize: 32}
