# With rows contiguous in LDS, these reads gather K across lanes, and no shuffle follows.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201]
  Expect:
    - Name: the loop transposes as it reads
      In: MainLoop
      Contains: ds_*_tr*
    - Name: the loop has no shuffle
      In: MainLoop
      Lacks: v_perm_b32

BenchmarkProblems:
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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - DepthU: [64]
        - WavefrontSize: [-1]
        - LDSTrInst: [True]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - DepthU: [128]
        - WavefrontSize: [-1]
        - LDSTrInst: [True]
        - TransposeLDS: [0, 1]

  - - OperationType: GEMM
      DataType: I8
      DestDataType: I
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 1, 2, 2]]
        - DepthU: [64]
        - WavefrontSize: [-1]
        - LDSTrInst: [True]

  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 1, 1]]
        - DepthU: [128]
        - WavefrontSize: [-1]
        - LDSTrInst: [True]
