# The f8f6f4 instructions of gfx950 take 32 bytes from each lane, and name their types in modifiers.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 128, 1, 1, 1, 2, 2, 1]
            - [32, 32, 64, 1, 1, 1, 1, 1, 2]
        - DepthU: [128]
        - LocalReadVectorWidth: [16]

  - - OperationType: GEMM
      DataType: F8B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [128]
        - SourceSwap: [False, True]
