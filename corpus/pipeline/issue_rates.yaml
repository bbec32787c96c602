# How densely loads and LDS writes are spread among the matrix instructions.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1250]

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
        - WavefrontSize: [-1]
        - MatrixInstruction: [[16, 16, 16, 1, 1, 3, 3, 2, 2]]
        - DepthU: [64]
        - PrefetchGlobalRead: [1, 2]
        - LocalReadVectorWidth: [8]
        - Groups:
            - - {GlobalReadPerMfma: 0.5}
              - {GlobalReadPerMfma: 4}
              - {LocalWritePerMfma: 0.35}
              - {LocalWritePerMfma: 2}
              - {ScheduleGlobalRead: 0}
              - {ScheduleLocalWrite: 0}
