# Problem types and global settings that TensileLite builds and kernelpin names as unsupported.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

GlobalParameters:
  MaxLDS: 32768
  DebugKernel: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: c}
  - - OperationType: GEMM
      DataType: h
      DataTypeA: f8
      ComputeDataType: s
      HighPrecisionAccumulate: True
      UseBias: 1
      BiasDataTypeList: [s, x]
      UseScaleAlphaVec: 3
      UseScaleAB: Vector
      SetConstStrideBias: [[2, 0]]
      Activation: True
      ActivationType: all
      ActivationComputeDataType: h
      UseE: True
