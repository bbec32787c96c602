# Kernels that outgrow LDS or the registers.
TestParameters:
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
        - StaggerU: [0]
        - Groups:
            - - {MatrixInstruction: [32, 32, 8, 1, 1, 4, 4, 2, 2], DepthU: 256}
              - {MatrixInstruction: [32, 32, 8, 1, 1, 8, 4, 1, 1], DepthU: 16}
              - {MatrixInstruction: [16, 16, 16, 1, 1, 12, 8, 1, 1], DepthU: 32}
