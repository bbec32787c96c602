# With rows contiguous, a lane must read whole blocks of in-memory-swizzled scales: 4 rows, or 8 with MXBlock 16.
# Each candidate is one step from its neighbour in narrow_scale_read_neighbour.yaml.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201]
  ExpectRejection: True

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 4, 4, 1, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - Groups:
            - - {VectorWidthA: 2, VectorWidthB: 4}
              - {VectorWidthA: 4, VectorWidthB: 2}
              - {VectorWidthA: 2, VectorWidthB: 2}

  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 8, 1, 1, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - VectorWidthA: [4]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 1, 1, 2, 1]]
        - DepthU: [128]
        - WavefrontSize: [32]
        - TDMInst: [3]
        - LDSTrInst: [True]
