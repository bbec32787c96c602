# Complex types with no matrix instruction.
TestParameters:
  marks: [skip-gfx942, skip-gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      ComplexConjugateA: True
      ComplexConjugateB: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 2]]
        - WavefrontSize: [-1]
        - DepthU: [8]

  - - OperationType: GEMM
      DataType: Z
      DestDataType: Z
      ComputeDataType: Z
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
      ComplexConjugateB: True
    - ForkParameters:
        - WorkGroup: [[8, 8, 1]]
        - ThreadTile: [[2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [8]
