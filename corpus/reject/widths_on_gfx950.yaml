# Widths that do not suit inputs of a byte or less.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: F8, DestDataType: S, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: False, TransposeB: False, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 3, 1, 1, 1]]
        - DepthU: [128]
        - Groups:
            - - {LocalReadVectorWidth: 4}
              - {GlobalReadVectorWidthA: -2}
              - {GlobalReadVectorWidthA: 32}

  - - {OperationType: GEMM, DataType: F4, DestDataType: S, ComputeDataType: S, HighPrecisionAccumulate: True,
       TransposeA: True, TransposeB: False, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]
        - GlobalReadVectorWidthA: [1]
