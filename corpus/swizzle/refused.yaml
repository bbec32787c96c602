# What does not go with a swizzled input, and what is not built for one.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorA: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorA: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 2, 1, 1, 1, 1, 2, 1]]
        - DepthU: [16]
        - Groups:
            - - {DepthU: 6}
              - {MatrixInstruction: [4, 4, 1, 16, 1, 1, 1, 1, 1]}
              - {DirectToLds: 1}
              - {WaveSeparateGlobalReadA: 1}
              - {BAddrInterleave: True}

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorB: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]
