# 8-bit floats with both inputs contiguous across K, so edges of M and N cut their loads. SourceSwap exchanges
# the two types in the opcode.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 1, 2, 2, 1]
            - [32, 32, 16, 1, 1, 1, 1, 1, 2]
        - DepthU: [64]
        - SourceSwap: [False]
