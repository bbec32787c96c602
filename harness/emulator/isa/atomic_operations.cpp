#include "harness/emulator/isa/atomic_operations.hpp"

#include "harness/emulator/isa/float_operations.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <algorithm>
#include <type_traits>
#include <vector>

namespace kernelpin::emulator {
namespace {

using Operations = std::vector<AtomicOperation>;
using Update = AtomicOperation::Update;

constexpr Targets beforeGfx12 = gfx9 | gfx11;
constexpr Targets withF64Atomics = gfx9 | gfx1250;

template <class Unsigned>
void addIntegerOperations(Operations& operations) {
    using Signed = std::make_signed_t<Unsigned>;
    constexpr bool isWide = sizeof(Unsigned) == 8;
    const std::string width = isWide ? "64" : "32";
    const auto add = [&](const char* stem, const char* letter, const std::string& gfx9Name, Update update,
                         unsigned operandCount = 1) {
        const AtomicTargets everywhere{everyTarget, everyTarget, everyTarget, everyTarget, gfx9};
        operations.push_back({stem, letter + width, gfx9Name + (isWide ? "_x2" : ""), update,
                              gfx9Name.empty() ? AtomicTargets{everyTarget} : everywhere, operandCount});
    };
    add("swap", "b", "swap", [](U64, U64 value, U64) { return value; });
    add("cmpswap", "b", "cmpswap", [](U64 old, U64 value, U64 expected) { return old == expected ? value : old; }, 2);
    add("add", "u", "add", [](U64 old, U64 value, U64) { return old + value; });
    add("sub", "u", "sub", [](U64 old, U64 value, U64) { return old - value; });
    add("and", "b", "and", [](U64 old, U64 value, U64) { return old & value; });
    add("or", "b", "or", [](U64 old, U64 value, U64) { return old | value; });
    add("xor", "b", "xor", [](U64 old, U64 value, U64) { return old ^ value; });
    add("min", "u", "umin", [](U64 old, U64 value, U64) { return std::min(old, value); });
    add("max", "u", "umax", [](U64 old, U64 value, U64) { return std::max(old, value); });
    add("min", "i", "smin", [](U64 old, U64 value, U64) -> U64 { return std::min<Signed>(old, value); });
    add("max", "i", "smax", [](U64 old, U64 value, U64) -> U64 { return std::max<Signed>(old, value); });
    add("inc", "u", "inc", [](U64 old, U64 limit, U64) { return old >= limit ? 0 : old + 1; });
    add("dec", "u", "dec", [](U64 old, U64 limit, U64) { return old == 0 || old > limit ? limit : old - 1; });
    add("rsub", "u", "", [](U64 old, U64 value, U64) { return value - old; });
    add("mskor", "b", "", [](U64 old, U64 mask, U64 value) { return (old & ~mask) | value; }, 2);
}

template <class Real>
struct Floats {
    static Real of(U64 bits) { return std::bit_cast<Real>(static_cast<BitsOf<Real>>(bits)); }
    static U64 bits(Real value) { return std::bit_cast<BitsOf<Real>>(value); }

    static U64 add(U64 old, U64 value, U64 /*second*/) {
        return bits(std::isnan(of(old)) ? quieted(of(old)) : of(old) + of(value));
    }
    static U64 compareAndSwap(U64 old, U64 value, U64 expected) { return of(old) == of(expected) ? value : old; }

    /// A quiet NaN loses. Up to gfx11 a signalling one wins.
    template <bool SignallingWins>
    static U64 least(U64 old, U64 value, U64 /*second*/) {
        return bits(minimum(of(old), of(value), SignallingWins));
    }
    template <bool SignallingWins>
    static U64 most(U64 old, U64 value, U64 /*second*/) {
        return bits(maximum(of(old), of(value), SignallingWins));
    }
};

/// gfx90a's memory has no f32 denormals, in any mode.
U64 addFlushedSingles(U64 old, U64 value, U64 second) {
    return flushDenormal(Floats<float>::add(flushDenormal(old), flushDenormal(value), second));
}

template <auto Widen, auto Narrow>
U64 addPairs(U64 old, U64 value, U64 /*second*/) {
    const auto sumAt = [&](unsigned shift) {
        return Narrow(floatOf(Floats<float>::add(bitsOf(Widen(old >> shift)), bitsOf(Widen(value >> shift)), 0)))
               << shift;
    };
    return sumAt(0) | sumAt(16);
}

U64 subtractDownToZero(U64 old, U64 value, U64 /*second*/) {
    return old - std::min(old, value);
}

/// Each dword is replaced if the top bit of its new value is set.
U64 exchangeFlaggedDwords(U64 old, U64 value, U64 /*second*/) {
    const U64 flags = value & 0x8000'0000'8000'0000;
    const U64 replaced = (flags >> 31) * allBits;
    return (old & ~replaced) | (value & replaced & ~flags);
}

U64 arriveAtBarrier(U64 old, U64 arrivals, U64 /*second*/) {
    constexpr unsigned countBits = 29;
    const auto state = static_cast<U32>(old - arrivals);
    // The borrow from a count that passes zero has lowered the phase already.
    const bool isPhaseOver = (state >> (countBits - 1) & 1) != 0;
    return (old & ~U64{allBits}) | (isPhaseOver ? (state & ~lowBits(countBits)) | (old >> 32 & 0xFFFF) : state);
}

Operations listOperations() {
    using Singles = Floats<float>;
    using Doubles = Floats<double>;
    constexpr Targets withPackedAtomics = sinceGfx942 | sinceGfx12;
    Operations all{
        {"add", "f32", "add_f32", Singles::add, {everyTarget, everyTarget & ~gfx90a}},
        {"add", "f32", "add_f32", addFlushedSingles, {0, gfx90a, gfx90a, 0}},
        {"add", "f64", "add_f64", Doubles::add, {withF64Atomics, withF64Atomics}},
        {"pk_add",
         "f16",
         "pk_add_f16",
         addPairs<widen<f16>, narrow<f16>>,
         {withPackedAtomics, gfx9 | sinceGfx12, gfx9 | sinceGfx12, withPackedAtomics}},
        {"pk_add",
         "bf16",
         "pk_add_bf16",
         addPairs<widenBf16, narrowToBf16>,
         {withPackedAtomics, withPackedAtomics, gfx950 | sinceGfx12}},
        {"min", "f32", "", Singles::least<true>, {beforeGfx12, gfx11}},
        {"max", "f32", "", Singles::most<true>, {beforeGfx12, gfx11}},
        {"min", "f64", "min_f64", Doubles::least<true>, {beforeGfx12, gfx9}},
        {"max", "f64", "max_f64", Doubles::most<true>, {beforeGfx12, gfx9}},
        {"min_num", "f32", "", Singles::least<false>, {sinceGfx12, sinceGfx12}},
        {"max_num", "f32", "", Singles::most<false>, {sinceGfx12, sinceGfx12}},
        {"min_num", "f64", "", Doubles::least<false>, {sinceGfx12, gfx1250}},
        {"max_num", "f64", "", Doubles::most<false>, {sinceGfx12, gfx1250}},
        {"cmpswap", "f32", "", Singles::compareAndSwap, {beforeGfx12, gfx11}, 2},
        {"cmpswap", "f64", "", Doubles::compareAndSwap, {beforeGfx12}, 2},
        {"csub", "u32", "", subtractDownToZero, {0, gfx11, gfx11, 0}},
        {"sub_clamp", "u32", "", subtractDownToZero, {sinceGfx12, sinceGfx12}},
        {"cond_sub",
         "u32",
         "",
         [](U64 old, U64 value, U64) { return old >= value ? old - value : old; },
         {sinceGfx12, sinceGfx12}},
        {"wrap",
         "b32",
         "",
         [](U64 old, U64 value, U64 added) { return old >= value ? old - value : old + added; },
         {beforeGfx12},
         2},
        {"condxchg32", "b64", "", exchangeFlaggedDwords, {everyTarget}},
        {"atomic_barrier_arrive", "b64", "", arriveAtBarrier, {gfx1250}},
    };
    addIntegerOperations<U32>(all);
    addIntegerOperations<U64>(all);
    return all;
}

/// Zeroes each denormal element of a float type, but for its sign.
U64 flushed(U64 bits, std::string_view type) {
    const unsigned width = type == "f64" ? 64 : (type == "f32" ? 32 : 16);
    const unsigned exponentBits = type == "f64" ? 11 : (type == "f16" ? 5 : 8);
    for (unsigned shift = 0; shift < 64; shift += width) {
        if ((bits >> (shift + width - 1 - exponentBits) & lowBits(exponentBits)) == 0) {
            bits &= ~(lowBits(width - 1) << shift);
        }
    }
    return bits;
}

} // namespace

ScalarValue AtomicOperation::apply(ScalarValue old, const AtomicOperands& operands) const {
    const U64 mask = lowBits(8 * bytes());
    const U64 bits = update(old.bits, operands.value.bits, operands.second.bits) & mask;
    if (swaps) {
        return {bits, operands.value.poison};
    }
    return {bits, (old.poison | operands.value.poison | operands.second.poison) != 0 ? mask : 0};
}

ScalarValue AtomicOperation::applyInMode(ScalarValue old, AtomicOperands operands, Mode mode) const {
    if (type.find('f') == std::string::npos) {
        return apply(old, operands);
    }
    const bool isSingle = type == "f32";
    if (!mode.has(isSingle ? Mode::keepsF32Inputs : Mode::keepsOtherInputs)) {
        if (!compares) {
            old.bits = flushed(old.bits, type);
            operands.value.bits = flushed(operands.value.bits, type);
        } else if (update(flushed(old.bits, type), 1, flushed(operands.second.bits, type)) == 1) {
            operands.second.bits = old.bits; // Only the comparison is flushed.
        }
    }
    ScalarValue result = apply(old, operands);
    if (stem.ends_with("add") && !mode.has(isSingle ? Mode::keepsF32Results : Mode::keepsOtherResults)) {
        result.bits = flushed(result.bits, type);
    }
    return result;
}

std::span<const AtomicOperation> atomicOperations() {
    static const Operations operations = listOperations();
    return operations;
}

const AtomicOperation& barrierArrival() {
    return *std::ranges::find(atomicOperations(), &arriveAtBarrier, &AtomicOperation::update);
}

std::array<AtomicOperands, waveSize> readAtomicOperands(const Wave& wave, unsigned dwords, Register value,
                                                        std::optional<Register> second) {
    std::array<AtomicOperands, waveSize> operands;
    const auto read = [&](Register first, ScalarValue AtomicOperands::* field) {
        for (unsigned dword = 0; dword < dwords; ++dword) {
            const Lanes& values = wave.vectors.values(first + dword);
            const Lanes& poison = wave.vectors.poison(first + dword);
            for (unsigned lane = 0; lane < wave.lanes; ++lane) {
                (operands[lane].*field).bits |= U64{values[lane]} << 32 * dword;
                (operands[lane].*field).poison |= U64{poison[lane]} << 32 * dword;
            }
        }
    };
    read(value, &AtomicOperands::value);
    if (second) {
        read(*second, &AtomicOperands::second);
    }
    return operands;
}

void writeLaneValues(Wave& wave, Register first, unsigned dwords, const LaneValues& values) {
    for (unsigned dword = 0; dword < dwords; ++dword) {
        Lanes bits;
        Lanes poison;
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            bits[lane] = values[lane].bits >> 32 * dword;
            poison[lane] = values[lane].poison >> 32 * dword;
        }
        wave.vectors.write(first + dword, bits, &poison, wave.exec());
    }
}

} // namespace kernelpin::emulator
