# A Stream-K workgroup touches the first trip of its next segment before the epilogue of this one.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950, skip-gfx1100, skip-gfx1201]

GlobalParameters:
  MinimumRequiredVersion: 5.0.0

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: S, TransposeA: False, TransposeB: False, Batched: True}
    - ForkParameters:
        - WorkGroup: [[16, 4, 1]]
        - ThreadTile: [[3, 1]]
        - DepthU: [16]
        - PrefetchAcrossPersistent: [1]
        - Groups:
            - - {StreamK: 3}
              - {TileProcessingStrategy: DataParallel}
              # With no next tile, this is the plain kernel.
              - {StreamK: 0}
