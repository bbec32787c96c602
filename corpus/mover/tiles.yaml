# The mover copies lines of any element size in either orientation, and fills the edge and the tail with zeros.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  Expect:
    - Name: the mover loads the tiles
      In: MainLoop
      Contains: tensor_load_to_lds
    - Name: no lane writes LDS
      Lacks: ds_store_*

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
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 1, 1, 1, 1]
            - [16, 16, 32, 1, 1, 2, 1, 2, 2]
            - [16, 16, 32, 1, 1, 3, 1, 1, 2]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 32, 1, 1, 2, 1, 1, 2]
            - [16, 16, 32, 1, 1, 3, 1, 2, 2]
        - DepthU: [32]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - LDSTrInst: [False, True]

  - - OperationType: GEMM
      DataType: S
      DestDataType: S
      ComputeDataType: S
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 1, 2, 2, 1]]
        - DepthU: [16]
        - WavefrontSize: [32]
        - TDMInst: [3]

  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 64, 1, 1, 1, 1, 2, 2]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - LDSTrInst: [True]

  - - OperationType: GEMM
      DataType: H
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      DataTypeA: F8
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 2, 1]]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
