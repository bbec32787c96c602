# Complex sums that meet in LDS, in a workspace and in D.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: Z
      DestDataType: Z
      ComputeDataType: Z
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [16]
        - WorkGroup: [[16, 4, 2]]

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
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]

  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [SingleBuffer, MultipleBufferSingleKernel]

  - - OperationType: GEMM
      DataType: C
      DestDataType: C
      ComputeDataType: C
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
      ComplexConjugateA: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - StreamK: [3]

  - - OperationType: GEMM
      DataType: Z
      TransposeA: False
      TransposeB: False
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 1, 1, 1]]
        - DepthU: [8]
        - GlobalSplitU: [2]
        - GlobalSplitUAlgorithm: [SingleBuffer]
