# These targets cannot add f64 atomically.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1250]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      DestDataType: D
      ComputeDataType: D
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - DepthU: [8]
        - WavefrontSize: [-1]
        - Groups:
            - - {GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer}
              - {StreamK: 3, StreamKAtomic: 1}
