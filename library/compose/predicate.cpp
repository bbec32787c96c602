#include "library/compose/predicate.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace kernelpin::library {
namespace {

using enum Test;

constexpr config::Release four = config::Release::Four;
constexpr config::Release five = config::Release::Five;

// clang-format off
constexpr auto descriptions = std::to_array<TestDescription>({
    {TypesEqual, "TypesEqual", Operands::Words, "A, B, C, D and the multiplier's input to be {all}", 5, {}, four},
    {TypesEqualByInput, "TypesEqual", Operands::Words, "A, B, C, D and the multiplier's inputs to be {all}", 6, {}, five},
    {HighPrecisionAccumulate, "HighPrecisionAccumulate", Operands::Flag, "HighPrecisionAccumulate {flag}"},
    {Activation, "Activation", Operands::Word, "a call with no activation"},
    {ActivationComputeType, "ActivationComputeType", Operands::Word, "the activation to work in {0}"},
    {ActivationNoGuard, "ActivationNoGuard", Operands::Flag, "ActivationNoGuard {flag}"},
    {UseGradient, "UseGradient", Operands::Flag, "gradients {flag}"},
    {UseBias, "UseBias", Operands::Number, "a call with no bias along M"},
    {UseE, "UseE", Operands::Flag, "the output E {flag}"},
    {DataTypeE, "DataTypeE", Operands::Word, "E in {0}", 0, {}, five},
    {StridedBatched, "StridedBatched", Operands::Flag, "strided batches {flag}"},
    {GroupedGemm, "GroupedGemm", Operands::Flag, "grouped GEMM {flag}"},
    {UseScaleAB, "UseScaleAB", Operands::Word, "the scales of A and B to be absent or '{0}'"},
    {UseScaleCD, "UseScaleCD", Operands::Flag, "a call with no scales of C and D"},
    {UseScaleAlphaVec, "UseScaleAlphaVec", Operands::Number, "a call with no vector of alphas along M"},
    {Sparse, "Sparse", Operands::Number, "Sparse {0}"},
    {F32XdlMathOp, "F32XdlMathOp", Operands::Word, "f32 to be multiplied as {0}"},
    {SupportDeviceUserArguments, "SupportDeviceUserArguments", Operands::Flag,
     "a group that does not ask for user arguments, as hipBLASLt always does"},
    {SwizzleTensorA, "SwizzleTensorA", Operands::Flag, "the swizzle of A {flag}", 0, {}, five},
    {SwizzleTensorB, "SwizzleTensorB", Operands::Flag, "the swizzle of B {flag}", 0, {}, five},
    {MxBlockA, "MXBlockA", Operands::Number, "MXBlockA {0}", 0, {}, five},
    {MxBlockB, "MXBlockB", Operands::Number, "MXBlockB {0}", 0, {}, five},
    {DataTypeMxsA, "DataTypeMXSA", Operands::Word, "the block scales of A in {0}", 0, {}, five},
    {DataTypeMxsB, "DataTypeMXSB", Operands::Word, "the block scales of B in {0}", 0, {}, five},
    {OperationIdentifierEqual, "OperationIdentifierEqual", Operands::Word, "the operation {0}"},
    {BetaZero, "BetaZero", Operands::None, "beta to be 0"},
    {BiasDataTypeWhiteList, "BiasDataTypeWhiteList", Operands::Words, "a bias to have one of the types [{all}]"},
    {BiasSrcWhiteList, "BiasSrcWhiteList", Operands::Numbers, "a bias to belong to tensor {0}, where A is 0", 1},
    {AmaxDCheck, "AmaxDCheck", Operands::Flag, "the output of D's largest magnitude {flag}"},
    {ActivationEnumWhiteList, "ActivationEnumWhiteList", Operands::Words, "one of the activations {all}"},
    {Free0SizeMultiple, "Free0SizeMultiple", Operands::Number, "M to be a multiple of {0}", 0, 0},
    {Free1SizeMultiple, "Free1SizeMultiple", Operands::Number, "N to be a multiple of {0}", 0, 0},
    {BoundSizeMultiple, "BoundSizeMultiple", Operands::Number, "K to be a multiple of {0}", 0, -1},
    {LeadingFree0SizesGreaterOrEqual, "LeadingFree0SizesGreaterOrEqual", Operands::Number, "M to be at least {0}"},
    {LeadingFree1SizesGreaterOrEqual, "LeadingFree1SizesGreaterOrEqual", Operands::Number, "N to be at least {0}"},
    {Free1SizeDivByValueLowbitGT1, "Free1SizeDivByValueLowbitGT1", Operands::Number,
     "N to be an even number of whole tiles of {0}, for BAddrInterleave", 0, 0},
    {KRingShiftTailWrapOnly, "KRingShiftTailWrapOnly", Operands::Number,
     "interleaved tiles, and a K tail no shorter than any workgroup's shift, for KRingShift", 0, -1},
    {BufferLoadOffsetLimitCheck, "BufferLoadOffsetLimitCheck", Operands::LoadSpans,
     "{0} lines of A, and {1} of B, to span less than 4 GiB"},
    {BufferLoadOffsetLimitCheckBeta, "BufferLoadOffsetLimitCheck_Beta", Operands::Number,
     "{0} columns of C to span less than 4 GiB"},
    {BufferStoreOffsetLimitCheck, "BufferStoreOffsetLimitCheck", Operands::Number,
     "{0} columns of D to span less than 4 GiB"},
    {MLessThan, "SizeLessThan", Operands::Number, "M to be less than {0}", 0, 0},
    {NLessThan, "SizeLessThan", Operands::Number, "N to be less than {0}", 0, 1},
    {BatchLessThan, "SizeLessThan", Operands::Number, "fewer than {0} batches", 0, 2},
    {KLessThan, "SizeLessThan", Operands::Number, "K to be less than {0}", 0, 3},
    {KGreaterThan, "SizeGreaterThan", Operands::Number, "K to be more than {0}, and so alpha not to be 0", 0, 3},
    {SynchronizerSizeCheck, "SynchronizerSizeCheck", Operands::Numbers,
     "a counter for each wave of each tile of {0}x{1}", 6, 0, five},
    {GlobalSplitUCheckMinK, "GlobalSplitUCheckMinK", Operands::Numbers, "K to give each of {1} slices at least {0}", 2},
    {WorkspaceCheck, "WorkspaceCheck", Operands::Numbers,
     "{2} partial results of {0} bytes an element to fit the workspace, and 128 MiB", 3, 0},
    {DeterministicMode, "DeterministicMode", Operands::Flag, "deterministic mode {flag}"},
    {WorkgroupMappingXccCheck, "WorkgroupMappingXCCCheck", Operands::Numbers,
     "the compute units, or the group of {1}, to divide among {0} dies", 2},
});
// clang-format on

constexpr int lineShift = 48;
constexpr int depthShift = 32;
constexpr int tileShift = 16;
constexpr int lanesShift = 8;

enum Tensor { A, B, C, D };

bool divides(std::int64_t divisor, std::int64_t number) {
    return divisor > 0 && number % divisor == 0;
}

bool lists(const std::vector<std::string>& words, const std::string& word) {
    return std::ranges::count(words, word) != 0;
}

/// A buffer instruction's offset has 32 bits. Products here are doubles, which cannot overflow.
bool isAddressable(const Query& query, Tensor tensor, std::int64_t lines, std::int64_t more = 0) {
    constexpr double reach = 0x1p32;
    const ProblemRecord& problem = query.problem;
    const std::array types{&problem.aType, &problem.bType, &problem.cType, &problem.dType};
    return (1.0 * query.leadingDimensions()[tensor] * lines + more) * bytesOf(*types[tensor]) < reach;
}

bool interleaves(const Query& query, std::int64_t tileColumns) {
    return query.size.n > 0 && divides(tileColumns, query.size.n) && query.size.n / tileColumns % 2 == 0;
}

/// Only the tail of K can wrap around, so it must cover the shift of every workgroup.
bool wrapsInTail(const Query& query, std::int64_t packed) {
    constexpr std::int64_t byte = 0xFF;
    constexpr std::int64_t half = 0xFFFF;
    const RingShift ring{packed >> lineShift & half, packed >> depthShift & half, packed >> tileShift & half,
                         packed >> lanesShift & byte, packed & byte};
    const std::int64_t line = ring.elementBytes > 0 ? ring.lineBytes / ring.elementBytes : 0;
    bool holds = line > 0 && ring.depthU > 0 && ring.loadLanes > 1 && interleaves(query, ring.tileColumns);
    for (std::int64_t tile = 0; holds && tile < std::min(query.size.n / ring.tileColumns, line); ++tile) {
        holds = query.size.k % ring.depthU >= (line - tile * query.leadingDimensions()[B] % line) % line;
    }
    return holds;
}

/// As a double, which cannot overflow.
double elementsOf(const Size& size) {
    return 1.0 * size.m * size.n * size.batch;
}

/// The runtime leaves out what Stream-K and amax need.
bool fitsWorkspace(const Query& query, std::int64_t elementBytes, std::int64_t biasBytes, std::int64_t slices) {
    constexpr std::int64_t most = 128 << 20;
    const ProblemRecord& call = query.problem;
    const std::int64_t copies = slices > 1 ? slices : 0;
    const double sums = elementsOf(query.size) * elementBytes * copies;
    const int source = call.biasSrcWhiteList.front();
    const double terms = !call.useGradient || call.useBias == 0 ? 0
                         : source != tensorD
                             ? 1.0 * (source == tensorA ? query.size.m : query.size.n) * biasBytes * copies
                         : copies == 0 ? elementsOf(query.size) * bytesOf(call.computeType)
                                       : 0;
    return sums <= most && sums + terms <= query.workspaceBytes;
}

/// The operands are the tile, three factors of its counters, and GlobalSplitU.
bool fitsSynchronizer(const Query& query, const std::vector<std::int64_t>& numbers) {
    constexpr double counters = 409600 * 16;
    const auto tiles = [](double length, double tile) { return std::ceil(length / std::max(tile, 1.0)); };
    return tiles(query.size.m, numbers[0]) * tiles(query.size.n, numbers[1]) * query.size.batch * numbers[2] *
               numbers[3] * numbers[4] <=
           counters / (query.others.size() + 1);
}

} // namespace

std::array<std::int64_t, 4> Query::leadingDimensions() const {
    return {std::max(leading[A], problem.transA ? size.k : size.m),
            std::max(leading[B], problem.transB ? size.n : size.k), std::max(leading[C], size.m),
            std::max(leading[D], size.m)};
}

bool Predicate::holdsFor(const Query& query) const {
    const ProblemRecord& call = query.problem;
    const Size& size = query.size;
    const std::int64_t number = numbers.empty() ? 0 : numbers.front();
    const bool flag = number != 0;
    const bool activates = call.activationType != "None";
    switch (test) {
    case TypesEqual: return words == std::vector{call.aType, call.bType, call.cType, call.dType, call.computeInputType};
    case TypesEqualByInput:
        return words ==
               std::vector{
                   call.aType, call.bType, call.cType, call.dType, call.computeInputTypeA, call.computeInputTypeB};
    case HighPrecisionAccumulate: return call.highPrecisionAccumulate == flag;
    case Activation: return !activates || words.front() != "None";
    case ActivationComputeType: return !activates || words.front() == call.activationComputeDataType;
    case ActivationNoGuard: return call.activationNoGuard == flag;
    case UseGradient: return call.useGradient == flag;
    case UseBias: return call.useBias == 0 || (call.useBias & number) != 0;
    case UseE: return call.useE == flag;
    case DataTypeE: return !call.useE || call.eType == words.front();
    case StridedBatched: return call.stridedBatched == flag;
    case GroupedGemm: return call.groupedGemm == flag;
    case UseScaleAB: return call.useScaleAB.empty() || call.useScaleAB == words.front();
    case UseScaleCD: return !call.useScaleCD || flag;
    case UseScaleAlphaVec: return call.useScaleAlphaVec == 0 || (call.useScaleAlphaVec & number) != 0;
    case Sparse: return call.sparse == number;
    case F32XdlMathOp: return call.f32XdlMathOp == words.front();
    case SupportDeviceUserArguments: return !call.supportDeviceUserArguments || flag;
    case SwizzleTensorA: return call.swizzleTensorA == flag;
    case SwizzleTensorB: return call.swizzleTensorB == flag;
    case MxBlockA: return call.mxBlockA == number;
    case MxBlockB: return call.mxBlockB == number;
    case DataTypeMxsA: return call.mxTypeA == words.front();
    case DataTypeMxsB: return call.mxTypeB == words.front();
    case OperationIdentifierEqual: return call.operation() == words.front();
    case BetaZero: return !call.useBeta;
    case BiasDataTypeWhiteList: return call.useBias == 0 || lists(words, call.biasDataTypeWhiteList.front());
    case BiasSrcWhiteList: return call.useBias == 0 || call.biasSrcWhiteList.front() == number;
    case AmaxDCheck: return call.outputAmaxD == flag;
    case ActivationEnumWhiteList: return !activates || lists(words, call.activationType);
    case Free0SizeMultiple: return divides(number, size.m);
    case Free1SizeMultiple: return divides(number, size.n);
    case BoundSizeMultiple: return divides(number, size.k);
    case LeadingFree0SizesGreaterOrEqual: return size.m >= number;
    case LeadingFree1SizesGreaterOrEqual: return size.n >= number || (call.groupedGemm && size.n == 0);
    case Free1SizeDivByValueLowbitGT1: return interleaves(query, number);
    case KRingShiftTailWrapOnly: return wrapsInTail(query, number);
    case BufferLoadOffsetLimitCheck:
        return isAddressable(query, A, numbers[0], numbers[2]) && isAddressable(query, B, numbers[1], numbers[3]);
    case BufferLoadOffsetLimitCheckBeta: return !call.useBeta || isAddressable(query, C, number);
    case BufferStoreOffsetLimitCheck: return isAddressable(query, D, number);
    case MLessThan: return size.m < number;
    case NLessThan: return size.n < number;
    case BatchLessThan: return size.batch < number;
    case KLessThan: return size.k < number;
    case KGreaterThan: return size.k > number;
    case SynchronizerSizeCheck: return numbers[5] <= 1 || fitsSynchronizer(query, numbers);
    case GlobalSplitUCheckMinK: return numbers[1] <= 1 || size.k / numbers[1] >= number;
    case WorkspaceCheck: return fitsWorkspace(query, number, numbers[1], numbers[2]);
    case DeterministicMode: return query.isDeterministic == flag;
    case WorkgroupMappingXccCheck: return divides(number, numbers[1] < 0 ? query.hardware.computeUnits : numbers[1]);
    }
    return false;
}

std::string Predicate::demand() const {
    std::vector<std::string> all = words;
    std::ranges::transform(numbers, std::back_inserter(all), [](std::int64_t each) { return std::to_string(each); });
    const auto operand = [&](std::size_t index) { return index < all.size() ? all[index] : ""; };
    const std::string joined = fmt::to_string(fmt::join(all, ", "));
    const std::string_view flag = operand(0) == "0" ? "off" : "on";
    const TestDescription& description = describe(test);
    const std::string text = fmt::format(fmt::runtime(description.demand), operand(0), operand(1), operand(2),
                                         fmt::arg("all", joined), fmt::arg("flag", flag));
    return fmt::format("{} [{}]", text, description.name);
}

std::span<const TestDescription> testDescriptions() {
    return descriptions;
}

const TestDescription& describe(Test test) {
    return *std::ranges::find(testDescriptions(), test, &TestDescription::test);
}

std::int64_t RingShift::packed() const {
    return lineBytes << lineShift | depthU << depthShift | tileColumns << tileShift | loadLanes << lanesShift |
           elementBytes;
}

} // namespace kernelpin::library
