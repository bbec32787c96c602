# Blocks above 1024 bytes, padded by repeating a transfer. The repetitions stop at the edge of the matrix.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: B
      DestDataType: B
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 4, 1, 1, 2]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - ClusterLocalRead: [0]
        - TDMIterateMode: [-1, 3]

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
            - [16, 16, 32, 1, 1, 1, 1, 2, 2]
        - DepthU: [64]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - TDMIterateMode: [2]
        - LdsBlockSizePerPadB: [128, 512]

  - - OperationType: GEMM
      DataType: F4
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 1, 2, 1]]
        - DepthU: [256]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - TDMIterateMode: [1]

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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 1, 1, 2]]
        - DepthU: [1024]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - UseSubtileImpl: [True]
