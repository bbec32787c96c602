# Each share of K starts the mover, and its scales, at a trip of its own.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {WorkGroup: [16, 2, 2]}
              - {GlobalSplitU: 2}
              - {StreamK: 3}
