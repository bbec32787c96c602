# WorkGroupMappingXCC above 1 adds code. Its value and the group are launch values.
TestParameters:
  marks: [skip-gfx90a, skip-gfx1100, skip-gfx1250]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 0}
              - {GlobalSplitU: 2}
              - {StreamK: 3, StreamKXCCMapping: 2}
            - - {WorkGroupMappingXCC: 8}
              - {WorkGroupMappingXCC: 2, WorkGroupMappingXCCGroup: 0}
              - {WorkGroupMappingXCC: 4, WorkGroupMappingXCCGroup: 8}
