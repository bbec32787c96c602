# Two buffers that reach beyond the 160 KiB of any other target.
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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 2, 2]]
        - WavefrontSize: [32]
        - DepthU: [384]
        - ClusterLocalRead: [0]
        - ExpandPointerSwap: [False]
        - StaggerU: [0]
