# gfx950's default layout: patches of 32 rows by 8 blocks, which each lane picks its bytes from.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  Expect:
    - Name: the loop multiplies with scales
      In: MainLoop
      Contains: v_mfma_scale_f32_*

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction:
            - [16, 16, 128, 1, 1, 2, 1, 1, 2]
            - [32, 32, 64, 1, 1, 1, 1, 2, 1]
        - DepthU: [256]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 2, 2, 1]]
        - DepthU: [256, 512]
        - SourceSwap: [True]
        - PrefetchGlobalRead: [2]

  - - OperationType: GEMM
      DataType: F6
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[32, 32, 64, 1, 1, 1, 1, 1, 1]]
        - DepthU: [256]
        - GlobalReadVectorWidthB: [16]

  - - OperationType: GEMM
      DataType: B8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
        - LDSTrInst: [False, True]
        - PrefetchLocalRead: [0]
        - ClusterLocalRead: [0]
