# Not built: depths at which a trip, or a wave's share of it, does not fit the patches of host-swizzled scales.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: F4, DestDataType: S, ComputeDataType: S, HighPrecisionAccumulate: True,
       MXBlockA: 32, MXBlockB: 32, TransposeA: True, TransposeB: False, Batched: True}
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 64, 1, 1, 1, 1, 1, 1]]
        - MXScaleFormat: [HostPreSwizzle]
        - Groups:
            - - {DepthU: 64}
              - {DepthU: 768, WorkGroup: [16, 4, 2]}
