// Scalar arithmetic, logic and comparisons.

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/decoder.hpp"
#include "harness/emulator/isa/poison_rule.hpp"

#include <functional>

namespace kernelpin::emulator {
namespace {

/// The sources, zero-extended, and SCC.
struct InputValues {
    U64 a;
    U64 b;
    bool scc;

    I64 signedA() const { return static_cast<I32>(a); }
    I64 signedB() const { return static_cast<I32>(b); }
};

using Inputs = const InputValues&;

/// The result, of which the destination takes as many bits as it has.
using Function = U64 (*)(Inputs);

/// What becomes of SCC.
enum class Scc {
    Kept,
    NonZero,   ///< The stored result is not zero.
    Carry,     ///< The result does not fit in 32 unsigned bits.
    Overflow,  ///< The result does not fit in 32 signed bits.
    IsFirst,   ///< The result equals the first source. So a tie sets it for a maximum,
    NotSecond, ///< and clears it for a minimum.
};

/// How the operands are written.
enum class ScalarForm {
    Binary,
    Unary,
    Compare,           ///< No destination.
    Updating,          ///< One source, and the destination's old value is the second.
    MoveImmediate,     ///< A signed 16-bit source.
    UpdateImmediate,   ///< The same, and the destination's old value is the second source.
    CompareSigned16,   ///< A register and a signed 16-bit constant.
    CompareUnsigned16, ///< A register and an unsigned one.
    SaveExec,          ///< EXEC is the second source, is saved in the destination, and takes the result.
    WriteExec,         ///< EXEC is the second source, and both it and the destination take the result.
};

struct ScalarRow {
    std::string mnemonic;
    ScalarForm form;
    Scc scc;
    Function function;
    PoisonRule poison = arithmetic;
    bool readsScc = false;
};

constexpr bool readsScc = true;

struct ScalarOperation {
    Function function;
    std::array<ScalarSource, 3> sources; ///< a, b and SCC.
    RegisterRange destination;
    RegisterRange execCopy;
    bool copiesNewExec = false;
    U64 resultMask = ~U64{0};
    Scc scc;
    PoisonRule poison;
};

U64 resultPoison(const ScalarOperation& operation, const std::array<ScalarValue, 3>& sources) {
    const PoisonRule& rule = operation.poison;
    for (unsigned source = 0; source < sources.size(); ++source) {
        if (!rule.isTraced(source) && (sources[source].poison & ~U64{rule.unreadBits[source]}) != 0) {
            return ~U64{0};
        }
    }
    U64 someOne = 0;
    U64 alwaysOne = ~U64{0};
    for (unsigned ones = 0; ones < 1U << sources.size(); ++ones) {
        const auto guess = [&](unsigned source) {
            const ScalarValue& value = sources[source];
            return (ones >> source & 1) != 0 ? value.bits | value.poison : value.bits & ~value.poison;
        };
        const U64 result = operation.function({guess(0), guess(1), guess(2) != 0});
        someOne |= result;
        alwaysOne &= result;
    }
    const U64 changing = someOne & ~alwaysOne;
    return rule.carries ? withCarries(changing) : changing;
}

/// `result` is what the destination takes of `wide`.
constexpr bool sccOf(Scc effect, U64 wide, U64 result, Inputs in) {
    switch (effect) {
    case Scc::Kept: break;
    case Scc::NonZero: return result != 0;
    case Scc::Carry: return wide != result;
    case Scc::Overflow: return static_cast<I64>(wide) != static_cast<I32>(wide);
    case Scc::IsFirst: return result == in.a;
    case Scc::NotSecond: return result != in.b;
    }
    return in.scc;
}

[[gnu::noinline]] void executeScalar(Wave& wave, const ScalarOperation& operation) {
    const std::array sources{operation.sources[0].read(wave), operation.sources[1].read(wave),
                             operation.sources[2].read(wave)};
    const InputValues inputs{sources[0].bits, sources[1].bits, sources[2].bits != 0};
    const U64 wide = operation.function(inputs);
    ScalarValue result{wide & operation.resultMask};
    const bool hasPoison = (sources[0].poison | sources[1].poison | sources[2].poison) != 0;
    if (hasPoison) [[unlikely]] {
        result.poison = resultPoison(operation, sources) & operation.resultMask;
    }
    if (operation.execCopy.count != 0) {
        wave.scalars.write(operation.execCopy, operation.copiesNewExec ? result : sources[1]);
    }
    if (operation.destination.count != 0) {
        wave.scalars.write(operation.destination, result);
    }
    if (operation.scc != Scc::Kept) {
        wave.scalars.write(reg::scc, {sccOf(operation.scc, wide, result.bits, inputs),
                                      operation.scc == Scc::NonZero ? result.zeroIsUndefined() : hasPoison});
    }
}

/// A dword that is read without a branch. A constant has no `kept` bits of its register.
struct NarrowSource {
    U32 constant = 0;
    U32 kept = 0;
    Register number = reg::firstScalar;

    explicit NarrowSource(const ScalarSource& source) {
        if (source.registers.count == 0) {
            constant = source.constant;
        } else {
            kept = allBits;
            number = source.registers.first;
        }
    }

    ScalarValue read(const Wave& wave) const {
        const ScalarValue value = wave.scalars.read(number);
        return {(value.bits & kept) | constant, value.poison & kept};
    }
};

/// An operation on single registers, as most are.
struct NarrowOperation {
    Function function;
    std::array<NarrowSource, 3> sources;
    RegisterRange destination;
    U64 resultMask;
    std::shared_ptr<const ScalarOperation> general;
};

template <Scc Effect>
void executeNarrow(Wave& wave, const NarrowOperation& operation) {
    const ScalarValue a = operation.sources[0].read(wave);
    const ScalarValue b = operation.sources[1].read(wave);
    const ScalarValue scc = operation.sources[2].read(wave);
    if ((a.poison | b.poison | scc.poison) != 0) [[unlikely]] {
        return executeScalar(wave, *operation.general);
    }
    const InputValues inputs{a.bits, b.bits, scc.bits != 0};
    const U64 wide = operation.function(inputs);
    const U64 result = wide & operation.resultMask;
    if (operation.destination.count != 0) {
        wave.scalars.write(operation.destination.first, {result});
    }
    if constexpr (Effect != Scc::Kept) {
        wave.scalars.write(reg::scc, {sccOf(Effect, wide, result, inputs)});
    }
}

void setScalarAction(Decoder& decoder, const ScalarOperation& operation) {
    const auto isNarrow = [](const ScalarSource& each) {
        return each.registers.count <= 1 && each.constant <= allBits;
    };
    if (operation.destination.count > 1 || operation.execCopy.count != 0 ||
        !std::ranges::all_of(operation.sources, isNarrow)) {
        return decoder.run<executeScalar>(operation);
    }
    const auto& [a, b, scc] = operation.sources;
    const NarrowOperation single{operation.function,
                                 {NarrowSource(a), NarrowSource(b), NarrowSource(scc)},
                                 operation.destination,
                                 operation.resultMask,
                                 std::make_shared<ScalarOperation>(operation)};
    switch (operation.scc) {
    case Scc::Kept: return decoder.runFromShelf<executeNarrow<Scc::Kept>, false>(single);
    case Scc::NonZero: return decoder.runFromShelf<executeNarrow<Scc::NonZero>, false>(single);
    case Scc::Carry: return decoder.runFromShelf<executeNarrow<Scc::Carry>, false>(single);
    case Scc::Overflow: return decoder.runFromShelf<executeNarrow<Scc::Overflow>, false>(single);
    case Scc::IsFirst: return decoder.runFromShelf<executeNarrow<Scc::IsFirst>, false>(single);
    case Scc::NotSecond: return decoder.runFromShelf<executeNarrow<Scc::NotSecond>, false>(single);
    }
}

void decode(Decoder& decoder, const ScalarRow& row) {
    const unsigned width = row.mnemonic.ends_with("64") ? 64 : 32;
    ScalarOperation operation{.function = row.function, .scc = row.scc, .poison = row.poison};
    auto& [a, b, scc] = operation.sources;
    const auto immediate = [&](bool isSigned) {
        const auto bits = static_cast<U16>(decoder.takeInteger());
        return ScalarSource{{}, static_cast<U32>(isSigned ? signExtend(bits, 16) : bits)};
    };
    const bool compares = row.form == ScalarForm::Compare || row.form == ScalarForm::CompareSigned16 ||
                          row.form == ScalarForm::CompareUnsigned16;
    if (!compares) {
        operation.destination = decoder.takeScalarResult(0);
        const bool isDiscarded = operation.destination.first == discardedPair;
        operation.resultMask = lowBits(isDiscarded ? width : 32 * operation.destination.count);
    }
    const bool hasImmediate = row.form == ScalarForm::MoveImmediate || row.form == ScalarForm::UpdateImmediate;
    a = hasImmediate                     ? immediate(true)
        : row.mnemonic.ends_with("_i64") ? decoder.takeSignedScalarPair()
                                         : decoder.takeScalarSource(width);
    switch (row.form) {
    case ScalarForm::Binary:
    case ScalarForm::Compare: b = decoder.takeScalarSource(width); break;
    case ScalarForm::Updating:
    case ScalarForm::UpdateImmediate: b = {operation.destination}; break;
    case ScalarForm::CompareSigned16: b = immediate(true); break;
    case ScalarForm::CompareUnsigned16: b = immediate(false); break;
    case ScalarForm::SaveExec:
    case ScalarForm::WriteExec:
        b = {{reg::exec, static_cast<U16>(width / 32)}};
        operation.execCopy = std::exchange(operation.destination, b.registers);
        operation.copiesNewExec = row.form == ScalarForm::WriteExec;
        break;
    case ScalarForm::Unary:
    case ScalarForm::MoveImmediate: break;
    }
    if (row.readsScc) {
        scc = {{reg::scc, 1}};
    }
    setScalarAction(decoder, operation);
}

/// The second source holds the offset in its low bits and the width in bits 16 to 22.
template <class Integer>
U64 extractField(Inputs in) {
    constexpr unsigned size = 8 * sizeof(Integer);
    const unsigned width = std::min<unsigned>(in.b >> 16 & 0x7F, size);
    const U64 field = static_cast<U64>(static_cast<Integer>(in.a) >> (in.b % size)) & lowBits(width);
    const bool isNegative = std::is_signed_v<Integer> && width != 0 && (field >> (width - 1) & 1) != 0;
    return isNegative ? field | ~lowBits(width) : field;
}

template <unsigned Shift>
U64 shiftAndAdd(Inputs in) {
    return (in.a << Shift) + in.b;
}

/// A bit for each group of four that has any set.
U64 quadsOf(Inputs in) {
    U64 quads = 0;
    for (unsigned quad = 0; quad < 16; ++quad) {
        quads |= U64{(in.a >> 4 * quad & 15) != 0} << quad;
    }
    return quads;
}

/// Each of the low bits, `times` times over.
U64 repeatBits(U64 bits, unsigned times) {
    U64 result = 0;
    for (unsigned bit = 0; bit < 64; ++bit) {
        result |= (bits >> bit / times & 1) << bit;
    }
    return result;
}

// clang-format off
std::vector<ScalarRow> arithmeticRows() {
    using enum ScalarForm;
    using enum Scc;
    return {
        {"s_add_u32", Binary, Carry, [](Inputs in) { return in.a + in.b; }, carrying},
        {"s_sub_u32", Binary, Carry, [](Inputs in) { return in.a - in.b; }, carrying},
        {"s_addc_u32", Binary, Carry, [](Inputs in) { return in.a + in.b + in.scc; }, carrying, readsScc},
        {"s_subb_u32", Binary, Carry, [](Inputs in) { return in.a - in.b - in.scc; }, carrying, readsScc},
        {"s_add_i32", Binary, Overflow, [](Inputs in) -> U64 { return in.signedA() + in.signedB(); }, carrying},
        {"s_sub_i32", Binary, Overflow, [](Inputs in) -> U64 { return in.signedA() - in.signedB(); }, carrying},
        {"s_addk_i32", UpdateImmediate, Overflow, [](Inputs in) -> U64 { return in.signedA() + in.signedB(); },
         carrying},
        {"s_lshl1_add_u32", Binary, Carry, shiftAndAdd<1>, carrying},
        {"s_lshl2_add_u32", Binary, Carry, shiftAndAdd<2>, carrying},
        {"s_lshl3_add_u32", Binary, Carry, shiftAndAdd<3>, carrying},
        {"s_lshl4_add_u32", Binary, Carry, shiftAndAdd<4>, carrying},
        {"s_add_nc_u64", Binary, Kept, [](Inputs in) { return in.a + in.b; }, carrying},
        {"s_sub_nc_u64", Binary, Kept, [](Inputs in) { return in.a - in.b; }, carrying},
        {"s_mul_u64", Binary, Kept, [](Inputs in) { return in.a * in.b; }, carrying},
        {"s_mul_i32", Binary, Kept, [](Inputs in) { return in.a * in.b; }, carrying},
        {"s_mulk_i32", UpdateImmediate, Kept, [](Inputs in) { return in.a * in.b; }, carrying},
        {"s_mul_hi_u32", Binary, Kept, [](Inputs in) { return in.a * in.b >> 32; }},
        {"s_mul_hi_i32", Binary, Kept, [](Inputs in) -> U64 { return in.signedA() * in.signedB() >> 32; }},
        {"s_min_u32", Binary, NotSecond, [](Inputs in) { return std::min(in.a, in.b); }},
        {"s_max_u32", Binary, IsFirst, [](Inputs in) { return std::max(in.a, in.b); }},
        {"s_min_i32", Binary, NotSecond, [](Inputs in) -> U64 { return std::min(in.signedA(), in.signedB()); }},
        {"s_max_i32", Binary, IsFirst, [](Inputs in) -> U64 { return std::max(in.signedA(), in.signedB()); }},
        {"s_abs_i32", Unary, NonZero, [](Inputs in) -> U64 { return std::abs(in.signedA()); }},
        {"s_absdiff_i32", Binary, NonZero, [](Inputs in) -> U64 { return std::abs(I64{I32(in.a - in.b)}); }},
    };
}

std::vector<ScalarRow> bitRows() {
    using enum ScalarForm;
    using enum Scc;
    constexpr PoisonRule first = bitwiseIn(0);
    constexpr PoisonRule counted = first.reading(1, 31);
    constexpr PoisonRule wideCounted = first.reading(1, 63);
    constexpr PoisonRule oneBit = bitwiseIn(1).reading(0, 31);
    constexpr PoisonRule oneWideBit = bitwiseIn(1).reading(0, 63);
    constexpr PoisonRule field = first.reading(1, 0x7F'001F);
    constexpr PoisonRule wideField = first.reading(1, 0x7F'003F);
    return {
        {"s_movk_i32", MoveImmediate, Kept, [](Inputs in) { return in.a; }},
        {"s_cmovk_i32", UpdateImmediate, Kept, [](Inputs in) { return in.scc ? in.a : in.b; }, bitwise, readsScc},
        {"s_lshl_b32", Binary, NonZero, [](Inputs in) { return in.a << in.b % 32; }, counted},
        {"s_lshl_b64", Binary, NonZero, [](Inputs in) { return in.a << in.b % 64; }, wideCounted},
        {"s_lshr_b32", Binary, NonZero, [](Inputs in) { return in.a >> in.b % 32; }, counted},
        {"s_lshr_b64", Binary, NonZero, [](Inputs in) { return in.a >> in.b % 64; }, wideCounted},
        {"s_ashr_i32", Binary, NonZero, [](Inputs in) -> U64 { return in.signedA() >> in.b % 32; }, counted},
        {"s_ashr_i64", Binary, NonZero, [](Inputs in) -> U64 { return I64(in.a) >> in.b % 64; }, wideCounted},
        {"s_bfm_b32", Binary, Kept, [](Inputs in) { return lowBits(in.a % 32) << in.b % 32; },
         arithmetic.reading(0, 31).reading(1, 31)},
        {"s_bfm_b64", Binary, Kept, [](Inputs in) { return lowBits(in.a % 64) << in.b % 64; },
         arithmetic.reading(0, 63).reading(1, 63)},
        {"s_bfe_u32", Binary, NonZero, extractField<U32>, field},
        {"s_bfe_i32", Binary, NonZero, extractField<I32>, field},
        {"s_bfe_u64", Binary, NonZero, extractField<U64>, wideField},
        {"s_bfe_i64", Binary, NonZero, extractField<I64>, wideField},
        {"s_sext_i32_i8", Unary, Kept, [](Inputs in) -> U64 { return signExtend(in.a, 8); }, first},
        {"s_sext_i32_i16", Unary, Kept, [](Inputs in) -> U64 { return signExtend(in.a, 16); }, first},
        {"s_brev_b32", Unary, Kept, [](Inputs in) -> U64 { return reverseBits(in.a); }, first},
        {"s_brev_b64", Unary, Kept, [](Inputs in) { return U64{reverseBits(in.a)} << 32 | reverseBits(in.a >> 32); },
         first},
        {"s_bitreplicate_b64_b32", Unary, Kept, [](Inputs in) { return repeatBits(in.a, 2); }, first},
        {"s_pack_ll_b32_b16", Binary, Kept, [](Inputs in) { return in.b << 16 | (in.a & 0xFFFF); }, bitwise},
        {"s_pack_lh_b32_b16", Binary, Kept, [](Inputs in) { return in.b >> 16 << 16 | (in.a & 0xFFFF); }, bitwise},
        {"s_pack_hl_b32_b16", Binary, Kept, [](Inputs in) { return in.b << 16 | in.a >> 16; }, bitwise},
        {"s_pack_hh_b32_b16", Binary, Kept, [](Inputs in) { return in.b >> 16 << 16 | in.a >> 16; }, bitwise},
        {"s_flbit_i32_b32", Unary, Kept, [](Inputs in) -> U64 { return leadingZeros<U32>(in.a); }},
        {"s_flbit_i32_b64", Unary, Kept, [](Inputs in) -> U64 { return leadingZeros(in.a); }},
        {"s_flbit_i32", Unary, Kept, [](Inputs in) -> U64 { return leadingSigns<I32>(in.a); }},
        {"s_flbit_i32_i64", Unary, Kept, [](Inputs in) -> U64 { return leadingSigns<I64>(in.a); }},
        {"s_ff0_i32_b32", Unary, Kept, [](Inputs in) -> U64 { return lowestOne(~U32(in.a)); }},
        {"s_ff0_i32_b64", Unary, Kept, [](Inputs in) -> U64 { return lowestOne(~in.a); }},
        {"s_bcnt0_i32_b32", Unary, NonZero, [](Inputs in) -> U64 { return 32 - std::popcount(in.a); }},
        {"s_bcnt0_i32_b64", Unary, NonZero, [](Inputs in) -> U64 { return 64 - std::popcount(in.a); }},
        {"s_bitset0_b64", Updating, Kept, [](Inputs in) { return in.b & ~(U64{1} << in.a % 64); }, oneWideBit},
        {"s_bitset1_b64", Updating, Kept, [](Inputs in) { return in.b | U64{1} << in.a % 64; }, oneWideBit},
        {"s_bitset0_b32", Updating, Kept, [](Inputs in) { return in.b & ~(U64{1} << in.a % 32); }, oneBit},
        {"s_bitset1_b32", Updating, Kept, [](Inputs in) { return in.b | U64{1} << in.a % 32; }, oneBit},
        {"s_bitcmp0_b32", Compare, NonZero, [](Inputs in) { return ~in.a >> in.b % 32 & 1; }, counted},
        {"s_bitcmp1_b32", Compare, NonZero, [](Inputs in) { return in.a >> in.b % 32 & 1; }, counted},
        {"s_bitcmp0_b64", Compare, NonZero, [](Inputs in) { return ~in.a >> in.b % 64 & 1; }, wideCounted},
        {"s_bitcmp1_b64", Compare, NonZero, [](Inputs in) { return in.a >> in.b % 64 & 1; }, wideCounted},
        {"s_cmp_eq_u64", Compare, NonZero, [](Inputs in) -> U64 { return in.a == in.b; }},
        {"s_cmp_lg_u64", Compare, NonZero, [](Inputs in) -> U64 { return in.a != in.b; }},
    };
}

/// Each of these has a _b32 and a _b64 form.
std::vector<ScalarRow> eitherWidthRows() {
    using enum ScalarForm;
    using enum Scc;
    return {
        {"s_mov", Unary, Kept, [](Inputs in) { return in.a; }, bitwise},
        {"s_not", Unary, NonZero, [](Inputs in) { return ~in.a; }, bitwise},
        {"s_cmov", Updating, Kept, [](Inputs in) { return in.scc ? in.a : in.b; }, bitwise, readsScc},
        {"s_cselect", Binary, Kept, [](Inputs in) { return in.scc ? in.a : in.b; }, bitwise, readsScc},
        {"s_ff1_i32", Unary, Kept, [](Inputs in) -> U64 { return lowestOne(in.a); }},
        {"s_bcnt1_i32", Unary, NonZero, [](Inputs in) -> U64 { return std::popcount(in.a); }},
        {"s_quadmask", Unary, NonZero, quadsOf, bitwise},
        {"s_wqm", Unary, NonZero, [](Inputs in) { return repeatBits(quadsOf(in), 4); }, bitwise},
        {"s_andn1_saveexec", SaveExec, NonZero, [](Inputs in) { return ~in.a & in.b; }, bitwise},
        {"s_orn1_saveexec", SaveExec, NonZero, [](Inputs in) { return ~in.a | in.b; }, bitwise},
        {"s_andn1_wrexec", WriteExec, NonZero, [](Inputs in) { return ~in.a & in.b; }, bitwise},
        {"s_andn2_wrexec", WriteExec, NonZero, [](Inputs in) { return in.a & ~in.b; }, bitwise},
    };
}

constexpr std::pair<const char*, Function> logicalFunctions[] = {
    {"and", [](Inputs in) { return in.a & in.b; }},
    {"or", [](Inputs in) { return in.a | in.b; }},
    {"xor", [](Inputs in) { return in.a ^ in.b; }},
    {"andn2", [](Inputs in) { return in.a & ~in.b; }},
    {"orn2", [](Inputs in) { return in.a | ~in.b; }},
    {"nand", [](Inputs in) { return ~(in.a & in.b); }},
    {"nor", [](Inputs in) { return ~(in.a | in.b); }},
    {"xnor", [](Inputs in) { return ~(in.a ^ in.b); }},
};
// clang-format on

template <class Relation>
void addComparisons(std::vector<ScalarRow>& rows, const std::string& name) {
    const Function onSigned = [](Inputs in) -> U64 { return Relation{}(in.signedA(), in.signedB()); };
    const Function onUnsigned = [](Inputs in) -> U64 { return Relation{}(in.a, in.b); };
    rows.push_back({"s_cmp_" + name + "_i32", ScalarForm::Compare, Scc::NonZero, onSigned});
    rows.push_back({"s_cmp_" + name + "_u32", ScalarForm::Compare, Scc::NonZero, onUnsigned});
    rows.push_back({"s_cmpk_" + name + "_i32", ScalarForm::CompareSigned16, Scc::NonZero, onSigned});
    rows.push_back({"s_cmpk_" + name + "_u32", ScalarForm::CompareUnsigned16, Scc::NonZero, onUnsigned});
}

} // namespace

void addScalarAluOpcodes(Emulations& opcodes) {
    std::vector<ScalarRow> rows = arithmeticRows();
    std::ranges::move(bitRows(), std::back_inserter(rows));
    std::vector<ScalarRow> eitherWidth = eitherWidthRows();
    for (const auto& [name, function] : logicalFunctions) {
        eitherWidth.push_back({fmt::format("s_{}", name), ScalarForm::Binary, Scc::NonZero, function, bitwise});
        eitherWidth.push_back(
            {fmt::format("s_{}_saveexec", name), ScalarForm::SaveExec, Scc::NonZero, function, bitwise});
    }
    for (const ScalarRow& row : eitherWidth) {
        rows.emplace_back(row).mnemonic += "_b32";
        rows.emplace_back(row).mnemonic += "_b64";
    }
    addComparisons<std::equal_to<>>(rows, "eq");
    addComparisons<std::not_equal_to<>>(rows, "lg");
    addComparisons<std::greater<>>(rows, "gt");
    addComparisons<std::greater_equal<>>(rows, "ge");
    addComparisons<std::less<>>(rows, "lt");
    addComparisons<std::less_equal<>>(rows, "le");
    for (const ScalarRow& row : rows) {
        opcodes.push_back({row.mnemonic, everyTarget, [row](Decoder& decoder) { decode(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
