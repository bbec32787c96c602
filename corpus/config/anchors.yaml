# Anchors, aliases and merge keys. A map's own keys win over merged ones.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]

Shared:
  layout: &layout {OperationType: GEMM, TransposeA: True, TransposeB: False, Batched: True}
  types: &types {DataType: h, DestDataType: h, HighPrecisionAccumulate: True}
  group: &group
    ForkParameters:
      - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 1, 1]]
      - DepthU: [0x20]

BenchmarkProblems:
  - - <<: [*layout, *types]
    - *group
  - - <<: *layout
      TransposeA: no
      DataType: BFloat16
      DestDataType: single
      HighPrecisionAccumulate: yes
    - *group
