# The shapes that gfx950 adds, whose dense source comes in two runs. From release 5, sparsity settles SourceSwap.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]

GlobalParameters:
  MinimumRequiredVersion: 5.0.0

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      Sparse: 1
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 2, 2, 1]]
        - DepthU: [64]
        - Groups:
            - - {LDSTrInst: True, SourceSwap: True}

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      Sparse: 2
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 64, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]
        - Groups:
            - - {InnerUnroll: 2, PrefetchLocalRead: 0}
              - {DirectToLds: 1, PrefetchGlobalRead: 3}

  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      Sparse: 2
      DataTypeA: F8
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 32, 1, 1, 1, 1, 1, 1]]
        - DepthU: [32]
        - ConvertAfterDS: [True]
