# Scales beside the other ways of running the loop: direct loads, the splits of K, and the subtile values.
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
        - Groups:
            - - {DirectToLds: 1}
              - {DirectToVgprA: True}
              - {WorkGroup: [16, 4, 2]}
              - {GlobalSplitU: 2}
              - {StreamK: 3, UseSubtileImpl: True, SourceSwap: True}
