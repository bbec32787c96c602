# Problem types and global settings that TensileLite builds and kernelpin names as unsupported.
TestParameters:
  marks: [skip-gfx90a, skip-gfx950]
  ExpectRejection: True

GlobalParameters:
  MaxLDS: 32768
  DebugKernel: True

BenchmarkProblems:
  - - {OperationType: GEMM, DataType: i64}
  - - OperationType: GEMM
      DataType: h
      ComputeDataType: s
      HighPrecisionAccumulate: True
      UseBias: 1
      BiasDataTypeList: [s, x]
      UseScaleAlphaVec: 5
      Activation: True
      ActivationType: all
      ActivationComputeDataType: h
      Gradient: True
      GroupedGemm: True
      OutputAmaxD: True
      StochasticRounding: True
