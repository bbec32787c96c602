# The automatic number of buffers with loads to LDS, and with accumulators that already limit occupancy.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 2]]
        - DepthU: [128]
        - DirectToLds: [1]
        - LdsPadA: [0]
        - LdsPadB: [0]
        - StaggerU: [0]
        - 1LDSBuffer: [-1]

  - - OperationType: GEMM
      DataType: S
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [16]
        - DirectToLds: [1]
        - LdsBlockSizePerPadA: [128]
        - PrefetchGlobalRead: [0]
        - 1LDSBuffer: [-1]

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
        - MatrixInstruction: [[32, 32, 8, 1, 1, 3, 3, 2, 2]]
        - DepthU: [16]
        - 1LDSBuffer: [-1]
