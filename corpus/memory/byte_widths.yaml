# Byte loads and every width of byte transposition between LDS and the matrix inputs.
TestParameters:
  marks: [skip-gfx90a]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: F8
      DestDataType: H
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: False
      TransposeB: True
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 8, 2, 1, 1]]
        - DepthU: [32]
        - Groups:
            - - {VectorWidthA: 1, VectorWidthB: 2, GlobalReadVectorWidthB: 1}
              - {VectorWidthA: 4, GlobalReadVectorWidthB: 2}
              - {VectorWidthA: 8, TransposeLDS: 2}
