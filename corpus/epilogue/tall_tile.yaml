# Tall, narrow tiles of f64 with a bias: many batches of stores down one column.
TestParameters:
  marks: [skip-gfx942, skip-gfx950, skip-gfx1100, skip-gfx1201, skip-gfx1250]

BenchmarkProblems:
  - - OperationType: GEMM
      DataType: D
      UseBias: 1
      BiasDataTypeList: [D]
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 4, 1, 1, 16, 1, 1, 1], [16, 16, 4, 1, 1, 20, 2, 2, 1]]
        - DepthU: [4]
        - VectorWidthA: [1]
        - PrefetchGlobalRead: [0]
        - LdsPadA: [0]
        - GlobalReadVectorWidthB: [1]
        - WorkGroup: [[16, 4, 1]]
