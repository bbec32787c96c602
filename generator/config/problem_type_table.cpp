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
     "The type of alpha, beta and the epilogue. By default, DestDataType.", Interpreted{}},
    {"DataTypeA", dataType, {}, "The type of A in memory. By default, DataType.", Interpreted{}},
    {"DataTypeB", dataType, {}, "The type of B in memory. By default, DataType.", Interpreted{}},
    {"DataTypeE", dataType, {}, "The type of E. By default, DestDataType. Only with UseE.", Interpreted{}},
    {"DataTypeAmaxD", dataType, {},
     "The type of OutputAmaxD's result: S, H or B. By default, ComputeDataType.", Interpreted{}},
    {"F32XdlMathOp", dataType, "S", "A narrower type in which to multiply f32. X is built, on gfx942, gfx950 and gfx1250.",
     Interpreted{}},
    {"HighPrecisionAccumulate", flag, 0, "Accumulate in 32 bits, which narrow inputs require.",
     &ProblemType::highPrecisionAccumulate, Role::Label},
    {"SilentHighPrecisionAccumulate", flag, 0, "Leave that out of the name."},
    {"StochasticRounding", flag, 0, "Round at random where A, B or D is converted to an 8-bit float.",
     &ProblemType::stochasticRounding},
    {"ComplexConjugateA", flag, 0, "Conjugate A, if it is complex.", &ProblemType::conjugateA},
    {"ComplexConjugateB", flag, 0, "Conjugate B, if it is complex.", &ProblemType::conjugateB},
    {"Sparse", range(0, 2), 0, "A (1) or B (2) is 2:4 sparse.", Interpreted{}},

    {"TransposeA", flag, 0, "K is the contiguous index of A.", &ProblemType::transposeA},
    {"TransposeB", flag, 1, "N is the contiguous index of B.", &ProblemType::transposeB},
    {"Batched", flag, 0, "The tensors have a batch index.", &ProblemType::batched},
    {"StridedBatched", flag, 1, "Batches lie a stride apart, and are not an array of pointers.",
     &ProblemType::stridedBatched},
    {"GroupedGemm", flag, 0, "One launch computes problems of different sizes.", &ProblemType::groupedGemm},
    {"SupportUserArgs", flag, 1, "A grouped launch may keep its arguments in a user's structs. Elsewhere it changes only the name.",
     &ProblemType::supportUserArgs},
    {"UseInitialStridesAB", flag, 0, "The first index of A and B has a stride too."},
    {"UseInitialStridesCD", flag, 0, "The first index of C and D has a stride too."},
    {"SetConstStrideA", anything, "[]", "Fixed strides of A, as pairs of index and value."},
    {"SetConstStrideB", anything, "[]", "Fixed strides of B, as pairs of index and value."},
    {"SetConstStrideBias", anything, "[]", "The strides of the bias to measure with. Kernels take them as arguments.",
     Interpreted{}, Role::Benchmark},
    {"MirrorDimsA", anything, "[]", "Indices of A that run backwards."},
    {"MirrorDimsB", anything, "[]", "Indices of B that run backwards."},
    {"MirrorDimsMetadata", anything, "[]", "Indices of a sparse operand's index that run backwards."},
    {"AllowNoFreeDims", flag, 0, "A or B may lack a free index."},
    {"IndexAssignmentsA", anything, {},
     "The indices of A. In a GEMM, TransposeA and Batched replace it.", Interpreted{}},
    {"IndexAssignmentsB", anything, {},
     "The indices of B. In a GEMM, TransposeB and Batched replace it.", Interpreted{}},
    {"IndexAssignmentsLD", anything, {}, "Where a size lists strides. In a GEMM, Batched replaces it.", Interpreted{}},
    {"NumIndicesC", integer, {}, "How many indices C has. In a GEMM, Batched replaces it.", Interpreted{}},
    {"NumIndicesLD", integer, {}, "How many strides a size lists. In a GEMM, always 4.", Interpreted{}},
    {"TileAwareSelection", flag, 0, "Choose solutions by how well their tiles fit.", Interpreted{}, Role::Benchmark},

    {"UseBeta", flag, 1, "Add beta times C.", &ProblemType::useBeta},
    {"UseBias", range(0, 3), 0, "Add a vector along M (1), N (2) or either (3).", Interpreted{}},
    {"BiasDataTypeList", dataTypes, {},
     "The types that the bias may have. By default, those of the problem's types that are wider than a byte.",
     Interpreted{}},
    {"UseScaleAlphaVec", oneOf({0, 1, 2, 3, 5, 6, 7}), 0,
     "Multiply alpha by a vector along M (1), N (2) or either (3). Higher values are not built.", Interpreted{}},
    {"UseScaleAB", words({"", "Scalar", "Vector"}), "",
     "Scale A and B by a number each, or by vectors along M and N.", Interpreted{}},
    {"UseScaleCD", flag, 0, "Scale C and D by a number each.", &ProblemType::useScaleCD},
    {"Activation", flag, 0, "Where this key stands, whatever its value, ActivationType takes effect.", Interpreted{}},
    {"ActivationType", activationSets, "none", "The activations to choose from at run time.", Interpreted{}},
    {"ActivationComputeDataType", dataType, {},
     "The type that the activation works in: ComputeDataType, or a DestDataType of H or B.", Interpreted{}},
    {"UseE", flag, 0, "Also store the result before its activation. Off without an activation.", Interpreted{}},
    {"OutputAmaxD", flag, 0, "Also store the largest magnitude in D.", Interpreted{}},
    {"Gradient", flag, 0, "Compute the gradients of the bias and the activation.", &ProblemType::gradient},
    {"BiasSrc", words({"A", "B", "D"}), "D",
     "The tensor to sum for a bias gradient. Only with Gradient.", Interpreted{}},
    {"ActivationNoGuard", flag, 0,
     "Skip the NaN guard of an activation's gradient. Only with Gradient.", &ProblemType::activationNoGuard},
});

constexpr auto laterTypeKeys = std::to_array<Parameter>({
    {"MacDataTypeA", dataType, {}, "The type in which A is multiplied. By default, DataType.", Interpreted{}},
    {"MacDataTypeB", dataType, {},
     "The type in which B is multiplied. It can differ from A's among fp8, fp6 and fp4.", Interpreted{}},
    {"isMixMode", flag, 0, "Those two differ. TensileLite works it out.", Interpreted{}},
    {"MXBlockA", blockSizes, 0,
     "Elements of K that share one of A's scales. 0, 16 and 32 are built.", Interpreted{}},
    {"MXBlockB", blockSizes, 0,
     "Elements of K that share one of B's scales. 0, 16 and 32 are built.", Interpreted{}},
    {"MXBlockFreeA", integer, 1, "Rows that share one of A's scales."},
    {"MXBlockFreeB", integer, 1, "Columns that share one of B's scales."},
    {"DataTypeMXSA", dataType, "E8", "The type of A's scales: E8, E5M3 or F8.", Interpreted{}},
    {"DataTypeMXSB", dataType, "E8", "The type of B's scales: E8, E5M3 or F8.", Interpreted{}},
    {"MirrorDimsMXSA", anything, "[]", "Indices of A's scales that run backwards."},
    {"MirrorDimsMXSB", anything, "[]", "Indices of B's scales that run backwards."},
    {"Int4EncodingA", words({"Signed", "UnsignedBias8"}), "Signed", "How 4-bit integers are encoded."},
    {"ScaleBlockSizesA", anything, "[]", "Elements of K that share a scale of those integers."},
    {"ScaleZeroPointA", flag, 0, "Each such block has a zero point too."},
    {"SwizzleTensorA", flag, 0, "The host has rearranged A for the matrix instruction.", &ProblemType::swizzleA},
    {"SwizzleTensorB", flag, 0, "The host has rearranged B for the matrix instruction.", &ProblemType::swizzleB},
    {"MetadataLayout", integer, 0, 
     "The index of a sparse operand is contiguous along K (0), or along M or N (1).", Interpreted{}},
    {"UseGateResidual", flag, 0, "Multiply the result by a gate, and add the gate."},
    {"GateResidualDataTypeList", dataTypes, "[]", "The types that the gate may have."},
    {"SetConstStrideGate", anything, "[]", "Fixed strides of the gate, as pairs of index and value."},
    {"OutputPeerD", flag, 0, "Store D to a second device too."},
    {"FusedA2A", words({"Disabled", "GemmA2A", "A2AGemm"}), "Disabled",
     "Exchange data among devices, after or before."},
    {"FusedGemmA2A", flag, 0, "The older form of FusedA2A."},
});
// clang-format on

} // namespace

Table problemTypeTable() {
    return {establishedTypeKeys, laterTypeKeys};
}

} // namespace kernelpin::config
