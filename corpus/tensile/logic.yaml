# A logic file of Tensile 4.42, with its type numbers, the keys that it derives, and the range logic of older releases.
- {MinimumRequiredVersion: 4.8.0}
- aldebaran
- gfx90a
- [Device 740c]
- &problem {OperationType: GEMM, DataType: 0, DestDataType: 0, ComputeDataType: 0, TransposeA: false, TransposeB: true,
            UseBeta: true, Batched: true, IndexUnroll: 3}
- - &first {SolutionIndex: 0, KernelLanguage: Assembly, EdgeType: ShiftPtr, ThreadTile: [2, 2], WorkGroup: [8, 8, 1],
            DepthU: 8, GlobalLoadVectorWidthA: 1, GlobalLoadVectorWidthB: 1, VectorWidth: 2, VectorWidthA: 2,
            DirectToLdsA: false, MIUseAccVgpr: false, ProblemType: *problem}
  - {<<: *first, SolutionIndex: 1, GlobalSplitU: 2, GlobalSplitUAlgorithm: SingleBuffer, MatrixInstruction: []}
  - {<<: *first, SolutionIndex: 2, KernelLanguage: Source}
  - {<<: *first, SolutionIndex: 3, CustomKernelName: Custom_Cijk_Ailk_Bjlk_SB}
- [2, 3, 0, 1]
- - [[64, 64, 1, 64], [0, 1.0]]
  - [[16, 16, 1, 1024], [1, 1.0]]
  - [[2, 2, 1, 2], [2, 1.0]]
- [[-1, [[-1, [[-1, [[-1, 0]]]]]]]]
- {TileSelectionIndices: [0]}
- DeviceEfficiency
