# Launch values change no code: these candidates share one kernel, which is verified with each.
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 2]]
        - DepthU: [32]
        - Groups:
            - - {WorkGroupMapping: 0, StaggerU: 0}
              - {WorkGroupMapping: 2, StaggerU: 2, StaggerUStride: -1, StaggerUMapping: 1}
              - {WorkGroupMapping: -2, StaggerU: 4, StaggerUStride: 128, StaggerUMapping: 2}
              - {WorkGroupMapping: 3, StaggerUStride: 64, StaggerUMapping: 3}
              - {WorkGroupMapping: 1, StaggerUMapping: 4}
