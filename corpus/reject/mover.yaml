# Settings that the tensor data mover cannot follow, and those that are not built beside it.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - Groups:
            - - {TDMInst: 1}
              - {TDMInst: 3, MXLoadInst: BufferLoad}
              - {MXLoadInst: GlobalLoad}
              - {TDMInst: 3, DirectToVgprA: True}
              - {TDMInst: 3, TransposeLDS: 0}
              - {TDMInst: 3, LdsBlockSizePerPadA: 2048}
              - {TDMInst: 3, LdsPadA: 1}
              - {TDMInst: 3, TDMIterateMode: 1, LdsBlockSizePerPadA: 192}
              - {TDMInst: 3, PrefetchGlobalRead: 2, 1LDSBuffer: 1}
              - {TDMInst: 3, NonTemporalA: 4}
              - {TDMInst: 3, BAddrInterleave: True}

  - - OperationType: GEMM
      DataType: H
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {TDMIterateMode: 1}
              - {LDSTrInst: True, LdsPadA: 4}
