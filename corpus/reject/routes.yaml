# Direct loads, separations and splits that cannot work.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 1, 1, 2, 2]]
        - DepthU: [32]
        - Groups:
            - - {DirectToLds: 1, GlobalReadVectorWidthA: 4}
              - {DirectToLds: 1, TransposeLDS: 0}
              - {DirectToLds: 1, WaveSeparateGlobalReadA: 2}
              - {DirectToLds: 1, LdsPadA: 4, LdsBlockSizePerPadA: 128}
              - {DirectToLds: 1, PrefetchGlobalRead: 2, 1LDSBuffer: 1}
              - {DirectToVgprA: True, WaveSeparateGlobalReadA: 1}
              - {DirectToVgprA: True, GlobalReadVectorWidthA: 1}
              - {WorkGroup: [4, 4, 8]}
              - {InnerUnroll: 4}
              - {KRingShift: True}

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 4, 4, 4, 2]]
        - DepthU: [4]
        - Groups:
            - - {BAddrInterleave: True}
              - {WaveSeparateGlobalReadB: 1}
