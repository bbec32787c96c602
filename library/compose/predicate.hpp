#pragma once

#include "library/compose/problem_record.hpp"
#include "library/logic/logic.hpp"

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// A call that wants a solution.
struct Query {
    Hardware hardware;
    /// What the call uses. `useBeta` says that beta is not 0, and a bias has one type. `activationType` is one
    /// function, such as "Relu".
    ProblemRecord problem;
    Size size;
    std::array<std::int64_t, 4> leading{}; ///< Of A, B, C and D. One that is too small, such as 0, means dense.
    std::int64_t workspaceBytes = std::numeric_limits<std::int64_t>::max();
    bool isDeterministic = false;
    std::string metric{usualMetric};

    struct Member {
        Size size;
        std::array<std::int64_t, 4> leading{};
    };
    /// The other GEMMs of a group. The first alone picks the row of a table, and a solution must serve them all.
    std::vector<Member> others;

    /// `leading`, with the dense ones filled in.
    std::array<std::int64_t, 4> leadingDimensions() const;
};

/// The predicates of TensileLite's runtime that a library of ours can hold.
enum class Test {
    TypesEqual,
    TypesEqualByInput,
    HighPrecisionAccumulate,
    Activation,
    ActivationComputeType,
    ActivationNoGuard,
    UseGradient,
    UseBias,
    UseE,
    DataTypeE,
    StridedBatched,
    GroupedGemm,
    UseScaleAB,
    UseScaleCD,
    UseScaleAlphaVec,
    Sparse,
    F32XdlMathOp,
    SupportDeviceUserArguments,
    SwizzleTensorA,
    SwizzleTensorB,
    MxBlockA,
    MxBlockB,
    DataTypeMxsA,
    DataTypeMxsB,
    OperationIdentifierEqual,
    BetaZero,
    BiasDataTypeWhiteList,
    BiasSrcWhiteList,
    AmaxDCheck,
    ActivationEnumWhiteList,
    Free0SizeMultiple,
    Free1SizeMultiple,
    BoundSizeMultiple,
    LeadingFree0SizesGreaterOrEqual,
    LeadingFree1SizesGreaterOrEqual,
    Free1SizeDivByValueLowbitGT1,
    KRingShiftTailWrapOnly,
    BufferLoadOffsetLimitCheck,
    BufferLoadOffsetLimitCheckBeta,
    BufferStoreOffsetLimitCheck,
    MLessThan,
    NLessThan,
    BatchLessThan,
    KLessThan,
    KGreaterThan,
    GlobalSplitUCheckMinK,
    SynchronizerSizeCheck,
    WorkspaceCheck,
    DeterministicMode,
    WorkgroupMappingXccCheck,
};

/// A test with its operands, which are numbers or words.
struct Predicate {
    Test test = Test::BetaZero;
    std::vector<std::int64_t> numbers;
    std::vector<std::string> words;

    bool operator==(const Predicate&) const = default;

    bool holdsFor(const Query& query) const;
    /// What it asks for, to follow the word "needs".
    std::string demand() const;
};

/// How a master library writes a predicate's operands.
enum class Operands { None, Flag, Number, Numbers, Word, Words, LoadSpans };

struct TestDescription {
    Test test;
    std::string_view name; ///< In a master library.
    Operands operands;
    std::string_view demand;  ///< `{0}` and `{1}` are operands, `{all}` is all of them, `{flag}` is "on" or "off".
    std::size_t count = 0;    ///< Of a list, if it is fixed.
    std::optional<int> index; ///< Which of the problem's indices of one kind it is about.
    std::optional<config::Release> runtime; ///< If only one knows it.
};

std::span<const TestDescription> testDescriptions();
const TestDescription& describe(Test test);

/// What KRingShiftTailWrapOnly packs into its one number.
struct RingShift {
    std::int64_t lineBytes = 0;
    std::int64_t depthU = 0;
    std::int64_t tileColumns = 0;
    std::int64_t loadLanes = 0; ///< TensileLite's LVCB.
    std::int64_t elementBytes = 0;

    std::int64_t packed() const;
};

} // namespace kernelpin::library
