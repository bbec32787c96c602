# Loads that write LDS themselves, under each prefetch and for each choice of operands.
TestParameters:
  Expect:
    - Name: the loop loads straight to LDS
      In: MainLoop
      Contains: buffer_load_* lds
    - Name: and writes none itself
      In: MainLoop
      Lacks: ds_write_*
      Problems: [0]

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
        - MatrixInstruction: [[16, 16, 16, 1, 1, 2, 1, 2, 2]]
        - DepthU: [32]
        - DirectToLds: [1]
        - Groups:
            - - {PrefetchGlobalRead: 0}
              - {PrefetchGlobalRead: 1}
              - {PrefetchGlobalRead: 1, ExpandPointerSwap: False}
              - {PrefetchGlobalRead: 1, 1LDSBuffer: 1}
              - {PrefetchGlobalRead: 2}

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 2, 2, 2, 1]]
        - DepthU: [16]
        - DirectToLds: [1, 2, 3]
        - PrefetchGlobalRead: [1, 2]
        - 1LDSBuffer: [-1]

  - - OperationType: GEMM
      DataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [16]
        - DirectToLds: [1]
        - Groups:
            - - {LdsPadB: 4, LdsBlockSizePerPadB: 1024}
              - {LdsBlockSizePerPadB: 0}
              - {LdsPadB: 2}
              - {DirectToVgprA: True}
