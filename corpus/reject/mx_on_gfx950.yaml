# Scales and packed types that gfx950 cannot take in this way, and the ways that are not built.
TestParameters:
  marks: [skip-gfx90a, skip-gfx942, skip-gfx1100, skip-gfx1201, skip-gfx1250]
  ExpectRejection: True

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
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
        - Groups:
            - - {MXScaleFormat: InMemorySwizzle}
              - {MXScaleFormat: HostPreSwizzle128x4}
              - {DepthU: 64, MatrixInstruction: [32, 32, 64, 1, 1, 1, 1, 1, 1]}
              - {MatrixInstruction: [16, 16, 128, 1, 1, 1, 2, 1, 1]}
              - {MatrixInstruction: [16, 16, 32, 1, 1, 2, 2, 1, 1]}
              - {LdsPadMXSA: 2}
              - {BAddrInterleave: True}

  - - OperationType: GEMM
      DataType: F8
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 16
      MXBlockB: 16
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      MXBlockA: 32
      MXBlockB: 32
      DataTypeMXSA: F8
      DataTypeMXSB: F8
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]

  - - OperationType: GEMM
      DataType: H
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
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]

  - - OperationType: GEMM
      DataType: F4
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
        - Groups:
            - - {LDSTrInst: False}
              - {TransposeLDS: 2}
              - {DirectToVgprA: True}
              - {DirectToLds: 1}

  - - OperationType: GEMM
      DataType: F6
      DestDataType: S
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
        - LDSTrInst: [True]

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
      DataTypeA: H
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 128, 1, 1, 2, 2, 1, 1]]
        - DepthU: [256]
