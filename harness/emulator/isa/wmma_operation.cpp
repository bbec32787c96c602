// Runs a WMMA. It ignores EXEC, and sums in f32 with one rounding for each product.

#include "harness/emulator/isa/wmma_operation.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/matrix_avx2.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace kernelpin::emulator {
namespace {

constexpr unsigned size = 16;
constexpr unsigned lanes = 2 * size;
constexpr unsigned resultsPerLane = size * size / lanes;
constexpr unsigned mostFactorsPerLane = 64;
constexpr LaneMask oneHalf = lowBits(size);

/// A matrix as the lanes of a wave of 32 hold it: [slot][lane]. What lanes 32 to 63 hold goes into further slots.
template <class Value, unsigned Slots>
struct alignas(64) Held : std::array<std::array<Value, lanes>, Slots> {};

using Factors = Held<float, mostFactorsPerLane>;
using Sums = Held<float, resultsPerLane>;
using ResultBits = Held<U32, resultsPerLane>;
using WmmaPoison = std::array<LaneMask, resultsPerLane>;

unsigned slotsInLane(const WmmaMatrix& factor) {
    return factor.registers.count * 32 / bitsIn(factor.type);
}

unsigned slotsOf(const WmmaOperation& operation) {
    return slotsInLane(operation.a) * (operation.factorLanes > lanes ? 2 : 1);
}

/// The row of C and D that a half of the wave has in a slot.
unsigned rowAt(const WmmaOperation& operation, unsigned half, unsigned slot) {
    return operation.hasGfx11Layout ? 2 * slot + half : resultsPerLane * half + slot;
}

/// Where a slot of C or D lies.
struct Position {
    Register number;
    unsigned shift;
    U32 mask;
    unsigned firstLane;
};

Position positionOf(const WmmaOperation& operation, const WmmaMatrix& matrix, unsigned slot) {
    constexpr U32 lowHalf = 0xFFFF;
    const Register first = matrix.registers.first;
    unsigned firstLane = 0;
    if (operation.lanes > lanes) {
        constexpr unsigned perLane = resultsPerLane / 2;
        firstLane = lanes * (operation.hasGfx11Layout ? slot % 2 : slot / perLane);
        slot = operation.hasGfx11Layout ? slot / 2 : slot % perLane;
    }
    if (bitsIn(matrix.type) == 32) {
        return {static_cast<Register>(first + slot), 0, allBits, firstLane};
    }
    const bool isHigh = operation.hasGfx11Layout ? operation.usesHighHalves : slot % 2 != 0;
    const unsigned shift = isHigh ? 16 : 0;
    return {static_cast<Register>(first + (operation.hasGfx11Layout ? slot : slot / 2)), shift, lowHalf << shift,
            firstLane};
}

/// Calls `use` with the function that makes a float of an element in the low bits of a dword.
template <class Use>
void withWidening(WmmaType type, const Use& use) {
    switch (type) {
    case WmmaType::F16: return use([](U32 bits) { return widen<f16>(bits); });
    case WmmaType::Bf16: return use([](U32 bits) { return widenBf16(bits); });
    case WmmaType::Fp8: return use([](U32 bits) { return widen<fp8Ocp>(bits); });
    case WmmaType::Bf8: return use([](U32 bits) { return widen<bf8Ocp>(bits); });
    // The products of these, and the sum of up to 64 of them, are exact in f32.
    case WmmaType::Int8: return use([](U32 bits) -> float { return signExtend(bits, 8); });
    case WmmaType::Uint8: return use([](U32 bits) -> float { return static_cast<I32>(bits & 0xFF); });
    case WmmaType::Int4: return use([](U32 bits) -> float { return signExtend(bits, 4); });
    case WmmaType::Uint4: return use([](U32 bits) -> float { return static_cast<I32>(bits & 0xF); });
    default: return use([](U32 bits) { return floatOf(bits); });
    }
}

void loadFactor(const Wave& wave, const WmmaOperation& operation, const WmmaMatrix& factor, Factors& to) {
    const unsigned bits = bitsIn(factor.type);
    const U32 flipped = factor.flippedBits;
    withWidening(factor.type, [&](const auto& widening) {
        unsigned slot = 0;
        for (unsigned first = 0; first < operation.factorLanes; first += lanes) {
            for (Register number = factor.registers.first; number < factor.registers.end(); ++number) {
                const U32* from = &wave.vectors.values(number)[first];
                if (factor.type == WmmaType::F16 && hostVectors() != Vectors::Plain) {
                    avx2::widenHalves<lanes>(from, flipped, to[slot].data());
                    slot += 2;
                    continue;
                }
                for (unsigned shift = 0; shift < 32; shift += bits, ++slot) {
#pragma omp simd
                    for (unsigned lane = 0; lane < lanes; ++lane) {
                        to[slot][lane] = widening((from[lane] ^ flipped) >> shift);
                    }
                }
            }
        }
    });
}

void loadAccumulator(const Wave& wave, const WmmaOperation& operation, ResultBits& to) {
    const WmmaMatrix& c = operation.c;
    const U32 fromRegister = c.registers.count == 0 ? 0 : allBits;
    for (unsigned slot = 0; slot < resultsPerLane; ++slot) {
        const Position position = positionOf(operation, c, slot);
        const U32* from = &wave.vectors.values(position.number & fromRegister)[position.firstLane];
#pragma omp simd
        for (unsigned lane = 0; lane < lanes; ++lane) {
            const U32 bits = (from[lane] >> position.shift & fromRegister) | operation.constant;
            to[slot][lane] = (bits & ~c.clearedBits) ^ c.flippedBits;
        }
    }
}

/// The factors that are multiplied in one go.
struct Stretch {
    unsigned firstSlot;
    unsigned endSlot;
    unsigned firstLane;
    unsigned endLane;
};

/// Works on the eight rows of one half of the wave at a time, so that the processor has independent sums.
void multiply(const WmmaOperation& operation, const Factors& a, const Factors& b, Stretch stretch, Sums& sums) {
    const unsigned rowStep = rowAt(operation, 0, 1);
    if (hostVectors() == Vectors::Avx2) {
        constexpr unsigned tileRows = 4;
        const avx2::Depth depth{(stretch.endLane - stretch.firstLane) / size, size, stretch.endSlot - stretch.firstSlot,
                                lanes};
        for (unsigned half = 0; half < 2; ++half) {
            for (unsigned row = 0; row < resultsPerLane; row += tileRows) {
                float* tile = &sums[row][half * size];
                avx2::addProducts(&a[stretch.firstSlot][stretch.firstLane + rowAt(operation, half, row)], rowStep,
                                  &b[stretch.firstSlot][stretch.firstLane], depth, {tile, tile, lanes});
            }
        }
        return;
    }
    for (unsigned half = 0; half < 2; ++half) {
        float rows[resultsPerLane][size];
#pragma GCC unroll 8
        for (unsigned row = 0; row < resultsPerLane; ++row) {
            std::memcpy(rows[row], &sums[row][half * size], sizeof rows[row]);
        }
        for (unsigned first = stretch.firstLane; first < stretch.endLane; first += size) {
            for (unsigned slot = stretch.firstSlot; slot < stretch.endSlot; ++slot) {
                const float* column = &a[slot][first + rowAt(operation, half, 0)];
                const float* line = &b[slot][first];
#pragma GCC unroll 8
                for (unsigned row = 0; row < resultsPerLane; ++row) {
                    const float factor = column[row * rowStep];
#pragma omp simd
                    for (unsigned index = 0; index < size; ++index) {
                        rows[row][index] = std::fma(factor, line[index], rows[row][index]);
                    }
                }
            }
        }
#pragma GCC unroll 8
        for (unsigned row = 0; row < resultsPerLane; ++row) {
            std::memcpy(&sums[row][half * size], rows[row], sizeof rows[row]);
        }
    }
}

void flushDenormals(std::span<std::array<float, lanes>> slots) {
    for (std::array<float, lanes>& slot : slots) {
#pragma omp simd
        for (unsigned lane = 0; lane < lanes; ++lane) {
            slot[lane] = floatOf(flushDenormal(bitsOf(slot[lane])));
        }
    }
}

template <class From, class To, class Convert>
void convertResults(const From& from, To& to, const Convert& convert) {
    for (unsigned slot = 0; slot < resultsPerLane; ++slot) {
#pragma omp simd
        for (unsigned lane = 0; lane < lanes; ++lane) {
            to[slot][lane] = convert(from[slot][lane], to[slot][lane]);
        }
    }
}

/// `bits` holds C, which an integer sum has yet to take in, and receives D.
void narrowSums(const WmmaOperation& operation, const Sums& sums, ResultBits& bits) {
    using Limits = std::numeric_limits<I32>;
    switch (operation.d.type) {
    case WmmaType::F16: return convertResults(sums, bits, [](float sum, U32 /*c*/) { return narrow<f16>(sum); });
    case WmmaType::Bf16:
        return convertResults(sums, bits, [truncates = operation.step != 0](float sum, U32 /*c*/) {
            return truncates ? bitsOf(sum) >> 16 : narrowToBf16(sum);
        });
    case WmmaType::F32: return convertResults(sums, bits, [](float sum, U32 /*c*/) { return bitsOf(sum); });
    default: break;
    }
    if (operation.saturates) {
        convertResults(sums, bits, [](float sum, U32 c) {
            return std::clamp<I64>(static_cast<I64>(sum) + static_cast<I32>(c), Limits::min(), Limits::max());
        });
    } else {
        convertResults(sums, bits, [](float sum, U32 c) { return static_cast<I32>(sum) + c; });
    }
}

/// A sum that became infinite only by being narrowed gets the code before, which is the largest number.
void keepFinite(const WmmaOperation& operation, const Sums& sums, ResultBits& bits) {
    const U32 infinity = operation.d.type == WmmaType::F16 ? f16.topExponent() : f32Infinity >> 16;
    convertResults(sums, bits,
                   [=](float sum, U32 d) { return d - ((d & ~f16.sign()) == infinity && std::isfinite(sum) ? 1 : 0); });
}

/// gfx11 has no bf16 or f32 denormals here. Those of f16 are normal once they are floats, and stay.
bool hasTinyProducts(const WmmaOperation& operation) {
    return operation.hasGfx11Layout && operation.a.type == WmmaType::Bf16;
}

/// `bits` holds C, and receives D.
void accumulate(const Wave& wave, const WmmaOperation& operation, const Factors& a, const Factors& b, Stretch stretch,
                ResultBits& bits) {
    Sums sums{};
    switch (operation.c.type) {
    case WmmaType::F32: convertResults(bits, sums, [](U32 c, float /*sum*/) { return floatOf(c); }); break;
    case WmmaType::F16: convertResults(bits, sums, [](U32 c, float /*sum*/) { return widen<f16>(c); }); break;
    case WmmaType::Bf16: convertResults(bits, sums, [](U32 c, float /*sum*/) { return widenBf16(c); }); break;
    default: break;
    }
    if (operation.hasGfx11Layout) {
        flushDenormals({sums.data(), sums.size()});
    }
    multiply(operation, a, b, stretch, sums);
    if (hasTinyProducts(operation)) {
        flushDenormals({sums.data(), sums.size()});
    }
    narrowSums(operation, sums, bits);
    if (bitsIn(operation.d.type) == 16 && wave.mode.has(Mode::f16Overflow)) [[unlikely]] {
        keepFinite(operation, sums, bits);
    }
}

/// Poisons the rows of D whose bits are set in `rows`, in the columns of `columns`.
void spoil(const WmmaOperation& operation, LaneMask rows, LaneMask columns, WmmaPoison& poison) {
    for (unsigned half = 0; half < 2; ++half) {
        for (unsigned slot = 0; slot < resultsPerLane; ++slot) {
            if (hasLane(rows, rowAt(operation, half, slot))) {
                poison[slot] |= (columns & oneHalf) << half * size;
            }
        }
    }
}

/// The rows or columns of which some of these lanes hold a part, or a copy.
LaneMask rowsIn(const WmmaOperation& operation, LaneMask mask) {
    mask &= lowBits(operation.hasGfx11Layout ? operation.lanes : operation.factorLanes);
    mask |= mask >> lanes;
    return (mask | mask >> size) & oneHalf;
}

/// An undefined integer times zero is zero, so integer products are followed one k at a time.
void spreadIntegerPoison(const Wave& wave, const WmmaOperation& operation, WmmaPoison& poison) {
    const unsigned bits = bitsIn(operation.a.type);
    for (unsigned slot = 0; slot < slotsInLane(operation.a); ++slot) {
        const auto lanesOf = [&](const WmmaMatrix& factor, bool orNonZero) {
            const Register number = factor.registers.first + slot * bits / 32;
            const U32 field = lowBits(bits) << slot * bits % 32;
            const Lanes& undefined = wave.vectors.poison(number);
            const Lanes& values = wave.vectors.values(number);
            const LaneMask found = wave.everyLane() & lanesWhere([&](unsigned lane) {
                                       return ((undefined[lane] | (orNonZero ? values[lane] : 0)) & field) != 0;
                                   });
            return operation.hasGfx11Layout ? rowsIn(operation, found) : found;
        };
        const LaneMask undefinedA = lanesOf(operation.a, false);
        const LaneMask undefinedB = lanesOf(operation.b, false);
        for (unsigned first = 0; (undefinedA | undefinedB) != 0 && first < operation.factorLanes; first += size) {
            spoil(operation, undefinedA >> first, lanesOf(operation.b, true) >> first, poison);
            spoil(operation, lanesOf(operation.a, true) >> first, undefinedB >> first, poison);
        }
    }
}

WmmaPoison followPoison(const Wave& wave, const WmmaOperation& operation) {
    WmmaPoison poison{};
    for (unsigned slot = 0; operation.c.registers.count != 0 && slot < resultsPerLane; ++slot) {
        const Position position = positionOf(operation, operation.c, slot);
        const Lanes& undefined = wave.vectors.poison(position.number);
        const LaneMask found = lanesWhere([&](unsigned lane) { return (undefined[lane] & position.mask) != 0; });
        poison[slot] = found >> position.firstLane & lowBits(lanes);
    }
    if (operation.d.type == WmmaType::Int32) {
        spreadIntegerPoison(wave, operation, poison);
    } else {
        spoil(operation, rowsIn(operation, wave.vectors.poisonedLanes(operation.a.registers)), oneHalf, poison);
        spoil(operation, oneHalf, rowsIn(operation, wave.vectors.poisonedLanes(operation.b.registers)), poison);
    }
    return poison;
}

/// On gfx11 the hardware takes each factor from any 16 lanes of the wave, so all must be copies.
void requireCopies(Wave& wave, RegisterRange registers, char name) {
    for (Register number = registers.first; number < registers.end(); ++number) {
        const Lanes& values = wave.vectors.values(number);
        if (std::memcmp(&values[0], &values[size], (wave.lanes - size) * sizeof(U32)) == 0) {
            continue;
        }
        const Lanes& poison = wave.vectors.poison(number);
        for (unsigned lane = 0; lane + size < wave.lanes; ++lane) {
            if (((values[lane] ^ values[lane + size]) & ~poison[lane] & ~poison[lane + size]) != 0) {
                wave.findings().report(FindingKind::Poison, wave.place().inLane(lane + size),
                                       "the result is undefined, as lanes {} and {} hold different parts of {} in {}",
                                       lane, lane + size, name, registerName(number));
                return;
            }
        }
    }
}

void storeResults(Wave& wave, const WmmaOperation& operation, const ResultBits& bits, const WmmaPoison* poison) {
    for (unsigned slot = 0; slot < resultsPerLane; ++slot) {
        const Position position = positionOf(operation, operation.d, slot);
        if (position.mask == allBits && poison == nullptr) {
            std::memcpy(&wave.vectors.overwrite(position.number)[position.firstLane], bits[slot].data(),
                        sizeof bits[slot]);
            continue;
        }
        Lanes values = wave.vectors.values(position.number);
        Lanes undefined = wave.vectors.poison(position.number);
        const auto spoiled = static_cast<U32>(poison != nullptr ? (*poison)[slot] : 0);
        for (unsigned lane = 0; lane < lanes; ++lane) {
            const unsigned at = position.firstLane + lane;
            values[at] = (values[at] & ~position.mask) | bits[slot][lane] << position.shift;
            undefined[at] = (undefined[at] & ~position.mask) | ((0 - (spoiled >> lane & 1)) & position.mask);
        }
        wave.vectors.write(position.number, values, &undefined, wave.everyLane());
    }
}

void executeWmma(Wave& wave, const WmmaOperation& operation) {
    if (operation.hasGfx11Layout) {
        requireCopies(wave, operation.a.registers, 'A');
        requireCopies(wave, operation.b.registers, 'B');
    }
    std::optional<WmmaPoison> poison;
    if (!wave.vectors.isClean(operation.a.registers) || !wave.vectors.isClean(operation.b.registers) ||
        !wave.vectors.isClean(operation.c.registers)) [[unlikely]] {
        poison = followPoison(wave, operation);
    }
    Factors a;
    Factors b;
    ResultBits bits;
    loadFactor(wave, operation, operation.a, a);
    loadFactor(wave, operation, operation.b, b);
    loadAccumulator(wave, operation, bits);
    const unsigned slots = slotsOf(operation);
    if (hasTinyProducts(operation)) {
        flushDenormals({a.data(), slots});
        flushDenormals({b.data(), slots});
    }
    const unsigned endLane = std::min(operation.factorLanes, lanes);
    const unsigned slotStep = operation.step == 0 ? slots : operation.step;
    const unsigned laneStep = operation.step == 0 ? endLane : size;
    for (unsigned slot = 0; slot < slots; slot += slotStep) {
        for (unsigned lane = 0; lane < endLane; lane += laneStep) {
            accumulate(wave, operation, a, b, {slot, slot + slotStep, lane, lane + laneStep}, bits);
        }
    }
    storeResults(wave, operation, bits, poison ? &*poison : nullptr);
}

} // namespace

void setWmmaAction(Decoder& decoder, const WmmaOperation& operation) {
    decoder.runVectorised<executeWmma>(operation);
}

} // namespace kernelpin::emulator
