// The keys of a problem type. problem_type.cpp works out those that are `Interpreted`.
#include "generator/config/table.hpp"

namespace kernelpin::config {
namespace {

using namespace domain;

constexpr Domain activationSets{.type = Type::Text, .words = {"none", "all", "hipblaslt_all"}};

/// Any value is read, and these are built.
constexpr Domain blockSizes{.type = Type::Anything, .listed = {0, 16, 32}};

// clang-format off
constexpr auto establishedTypeKeys = std::to_array<Parameter>({
    {"OperationType", words({"GEMM"}), "GEMM", "What to compute.", Interpreted{}},
    {"DataType", dataType, {}, "The type that the matrix instruction multiplies. Required.", Interpreted{}},
    {"DestDataType", dataType, {}, "The type of C and D. By default, DataType.", Interpreted{}},
    {"ComputeDataType", dataType, {},
     "The type of alpha, beta and the epilogue. By default, DestDataType. With HighPrecisionAccumulate, an H, B or "
     "I8 that equals DataType is widened to 32 bits.", Interpreted{}},
    {"DataTypeA", dataType, {}, "The type of A in memory. By default, DataType.", Interpreted{}},
    {"DataTypeB", dataType, {}, "The type of B in memory. By default, DataType.", Interpreted{}},
    {"DataTypeE", dataType, {}, "The type of E. By default, DestDataType. Only with UseE.", Interpreted{}},
    {"DataTypeAmaxD", dataType, {},
     "The type of OutputAmaxD's result: S, H or B. By default, ComputeDataType.", Interpreted{}},
    {"F32XdlMathOp", dataType, "S",
     "X multiplies f32 inputs as xf32, on gfx942, gfx950 and gfx1250. Only S and X are built.", Interpreted{}},
    {"HighPrecisionAccumulate", flag, 0,
     "Accumulate in 32 bits. Narrower inputs require it, except f16 without a matrix instruction.",
     &ProblemType::highPrecisionAccumulate, Role::Label},
    {"SilentHighPrecisionAccumulate", flag, 0, "Leave HighPrecisionAccumulate out of the kernel's name."},
    {"StochasticRounding", flag, 0, "Round at random where A, B or D is converted to an 8-bit float.",
     &ProblemType::stochasticRounding},
    {"ComplexConjugateA", flag, 0, "Conjugate A, if it is complex.", &ProblemType::conjugateA},
    {"ComplexConjugateB", flag, 0, "Conjugate B, if it is complex.", &ProblemType::conjugateB},
    {"Sparse", range(0, 2), 0, "A (1) or B (2) is 2:4 sparse.", Interpreted{}},

    {"TransposeA", flag, 0, "A is contiguous along K. With False, it is contiguous along M.", &ProblemType::transposeA},
    {"TransposeB", flag, 1, "B is contiguous along N. With False, it is contiguous along K.", &ProblemType::transposeB},
    {"Batched", flag, 0, "The tensors have a batch index.", &ProblemType::batched},
    {"StridedBatched", flag, 1, "Batches lie a fixed stride apart. With False, each tensor is an array of pointers.",
     &ProblemType::stridedBatched},
    {"GroupedGemm", flag, 0, "One launch computes several GEMMs of different sizes.", &ProblemType::groupedGemm},
    {"SupportUserArgs", flag, 1,
     "Let a grouped kernel read its arguments from hipBLASLt's UserArguments structs. For other kernels it changes "
     "only the name.", &ProblemType::supportUserArgs},
    {"UseInitialStridesAB", flag, 0, "The first index of A and B has a stride too."},
    {"UseInitialStridesCD", flag, 0, "The first index of C and D has a stride too."},
    {"SetConstStrideA", anything, "[]", "Fixed strides of A, as pairs of index and value."},
    {"SetConstStrideB", anything, "[]", "Fixed strides of B, as pairs of index and value."},
    {"SetConstStrideBias", anything, "[]", "The bias strides to benchmark with. Kernels take them as arguments.",
     Interpreted{}, Role::Benchmark},
    {"MirrorDimsA", anything, "[]", "Indices of A that run backwards."},
    {"MirrorDimsB", anything, "[]", "Indices of B that run backwards."},
    {"MirrorDimsMetadata", anything, "[]", "Indices of the sparse metadata that run backwards."},
    {"AllowNoFreeDims", flag, 0, "A or B may lack a free index."},
    {"IndexAssignmentsA", anything, {},
     "The indices of A. A GEMM ignores it, and derives them from TransposeA and Batched.", Interpreted{}},
    {"IndexAssignmentsB", anything, {},
     "The indices of B. A GEMM ignores it, and derives them from TransposeB and Batched.", Interpreted{}},
    {"IndexAssignmentsLD", anything, {},
     "Where the leading dimensions stand in a problem size. A GEMM ignores it, and derives that from Batched.",
     Interpreted{}},
    {"NumIndicesC", integer, {}, "The number of indices of C. A GEMM ignores it, and derives that from Batched.",
     Interpreted{}},
    {"NumIndicesLD", integer, {},
     "The number of leading dimensions in a problem size. A GEMM ignores it, and always has 4.", Interpreted{}},
    {"TileAwareSelection", flag, 0, "Choose solutions by how well their tiles fit.", Interpreted{}, Role::Benchmark},

    {"UseBeta", flag, 1, "Add beta times C.", &ProblemType::useBeta},
    {"UseBias", range(0, 3), 0,
     "Add a bias vector that runs along M (1), along N (2), or along whichever a kernel argument picks (3).",
     Interpreted{}},
    {"BiasDataTypeList", dataTypes, {},
     "The types that the bias may have. By default, those of DataType, DestDataType and ComputeDataType that are "
     "wider than a byte.", Interpreted{}},
    {"UseScaleAlphaVec", oneOf({0, 1, 2, 3, 5, 6, 7}), 0,
     "Multiply alpha by a vector, whose direction is given as for UseBias. Values above 3 are not built.",
     Interpreted{}},
    {"UseScaleAB", words({"", "Scalar", "Vector"}), "",
     "Multiply A and B by one scale each (Scalar), or by vectors along M and N (Vector).", Interpreted{}},
    {"UseScaleCD", flag, 0, "Multiply C and D by one scale each.", &ProblemType::useScaleCD},
    {"Activation", flag, 0,
     "Enables ActivationType. As in TensileLite, only the key's presence counts, so False enables it too.",
     Interpreted{}},
    {"ActivationType", activationSets, "none",
     "The set of activations from which a kernel argument picks one. It needs the key Activation.", Interpreted{}},
    {"ActivationComputeDataType", dataType, {},
     "The type of the activation: ComputeDataType by default, or DestDataType if that is H or B.", Interpreted{}},
    {"UseE", flag, 0, "Also store the result before the activation, as the tensor E. It is off without an activation.",
     Interpreted{}},
    {"OutputAmaxD", flag, 0, "Also store the largest magnitude among the results, taken before scaleD.", Interpreted{}},
    {"Gradient", flag, 0, "Compute the gradients of the bias and the activation, instead of applying them.",
     &ProblemType::gradient},
    {"BiasSrc", words({"A", "B", "D"}), "D", "With Gradient, the tensor that is summed to give the bias gradient.",
     Interpreted{}},
    {"ActivationNoGuard", flag, 0,
     "With Gradient, skip the guard that keeps the activation's derivative from giving NaN.",
     &ProblemType::activationNoGuard},
});

constexpr auto laterTypeKeys = std::to_array<Parameter>({
    {"MacDataTypeA", dataType, {}, "The type in which A is multiplied. By default, DataType.", Interpreted{}},
    {"MacDataTypeB", dataType, {},
     "The type in which B is multiplied. By default, DataType. It may differ from A's only if both are fp8, fp6 or "
     "fp4.", Interpreted{}},
    {"isMixMode", flag, 0,
     "Says that MacDataTypeA and MacDataTypeB differ. It is ignored, because that follows from the types.",
     Interpreted{}},
    {"MXBlockA", blockSizes, 0,
     "Elements of A along K that share one block scale: 16 or 32, or 0 for no scales. Other values are not built.",
     Interpreted{}},
    {"MXBlockB", blockSizes, 0, "As MXBlockA, for B.", Interpreted{}},
    {"MXBlockFreeA", integer, 1, "Rows that share one of A's scales."},
    {"MXBlockFreeB", integer, 1, "Columns that share one of B's scales."},
    {"DataTypeMXSA", dataType, "E8", "The type of A's block scales: E8, E5M3 or F8.", Interpreted{}},
    {"DataTypeMXSB", dataType, "E8", "The type of B's block scales: E8, E5M3 or F8.", Interpreted{}},
    {"MirrorDimsMXSA", anything, "[]", "Indices of A's scales that run backwards."},
    {"MirrorDimsMXSB", anything, "[]", "Indices of B's scales that run backwards."},
    {"Int4EncodingA", words({"Signed", "UnsignedBias8"}), "Signed", "How 4-bit integers are encoded."},
    {"ScaleBlockSizesA", anything, "[]", "Elements along K that share one scale when A holds 4-bit integers."},
    {"ScaleZeroPointA", flag, 0, "Each block of ScaleBlockSizesA also has a zero point."},
    {"SwizzleTensorA", flag, 0, "The host stores A swizzled, in the order in which the matrix instruction takes it.",
     &ProblemType::swizzleA},
    {"SwizzleTensorB", flag, 0, "As SwizzleTensorA, for B.", &ProblemType::swizzleB},
    {"MetadataLayout", integer, 0, "Sparse metadata is contiguous along K (0), or along M or N (1).", Interpreted{}},
    {"UseGateResidual", flag, 0, "Multiply the result by a gate tensor, and add that tensor."},
    {"GateResidualDataTypeList", dataTypes, "[]", "The types that the gate tensor of UseGateResidual may have."},
    {"SetConstStrideGate", anything, "[]", "Fixed strides of the gate, as pairs of index and value."},
    {"OutputPeerD", flag, 0, "Store D to a second device too."},
    {"FusedA2A", words({"Disabled", "GemmA2A", "A2AGemm"}), "Disabled",
     "Fuse an all-to-all exchange among devices, after the GEMM (GemmA2A) or before it (A2AGemm)."},
    {"FusedGemmA2A", flag, 0, "The older form of FusedA2A."},
});
// clang-format on

} // namespace

Table problemTypeTable() {
    return {establishedTypeKeys, laterTypeKeys};
}

} // namespace kernelpin::config
