# Inputs that the host has rearranged. A deep trip's band is longer than a load's offset reaches.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
      SwizzleTensorA: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 2, 1]]
        - DepthU: [64]
        - DirectToVgprA: [True]
        - Groups:
            - - {PrefetchGlobalRead: 2}
              - {DepthU: 256, UseSgprForGRO: 1, VectorWidthA: 1, StaggerU: 0}
              - {GlobalSplitU: 2, WorkGroup: [16, 16, 2]}
              - {DirectToVgprA: False}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: I
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorB: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [64]
        - DirectToVgprB: [True]

  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      SwizzleTensorA: True
      SwizzleTensorB: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [16]
        - DirectToVgprA: [True]
