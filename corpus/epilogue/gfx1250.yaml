# Every part of the epilogue at once, with the descriptors and wait counters of gfx1250.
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
      UseBias: 3
      UseScaleAlphaVec: 3
      UseScaleAB: Vector
      UseScaleCD: True
      Activation: True
      ActivationType: hipblaslt_all
      UseE: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 2, 1, 1, 2]]
        - WavefrontSize: [-1]
        - DepthU: [64]
        - SourceSwap: [False, True]
        - StoreRemapVectorWidth: [0, 4]
        - Groups:
            - - {NonTemporalC: 4, NonTemporalD: 7, NonTemporalE: 1}
              - {NumElementsPerBatchStore: 1, StorePriorityOpt: True, StoreSyncOpt: 2}

  - - OperationType: GEMM
      DataType: H
      DestDataType: F8
      ComputeDataType: S
      HighPrecisionAccumulate: True
      TransposeA: True
      TransposeB: False
      UseBeta: True
      Batched: True
      UseScaleAB: Scalar
      UseScaleCD: True
    - ForkParameters:
        - MatrixInstruction: [[16, 16, 32, 1, 1, 1, 2, 2, 1]]
        - WavefrontSize: [-1]
        - DepthU: [64]
        - SourceSwap: [False, True]
