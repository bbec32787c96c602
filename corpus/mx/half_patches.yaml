# With a DepthU of 128 or 384, every other trip starts in the middle of a patch of host-swizzled scales.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]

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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 1, 2]]
        - DepthU: [128, 384]
        - PrefetchGlobalRead: [1, 2]

  - - OperationType: GEMM
      DataType: F4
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
        - MatrixInstruction: [[32, 32, 64, 1, 1, 3, 1, 1, 1]]
        - DepthU: [128]
        - GlobalSplitU: [1, 2]
