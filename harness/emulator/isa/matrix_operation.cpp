// Runs a matrix instruction. It ignores EXEC, and sums in order of k with one rounding a step.

#include "harness/emulator/isa/matrix_operation.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/matrix_avx2.hpp"
#include "harness/emulator/isa/number_formats.hpp"

#include <cmath>
#include <cstring>

namespace kernelpin::emulator {
namespace {

constexpr unsigned mostPerLane = 32;

/// Element n of lane l is at n * waveSize + l.
template <class Value>
struct alignas(64) Elements : std::array<Value, mostPerLane * waveSize> {};

/// Where row `row` of a block's result starts. Results of 32 bits go four rows to a lane; f64 results go one.
template <unsigned Size, class Value>
constexpr unsigned startOfRow(unsigned block, unsigned row) {
    if constexpr (sizeof(Value) == 8) {
        return Size == 4 ? row * 16 + block * Size : row * Size;
    } else {
        const unsigned quad = block * (Size / 4) + row / 4;
        constexpr unsigned quadsPerRegister = waveSize / Size;
        return (quad / quadsPerRegister * 4 + row % 4) * waveSize + quad % quadsPerRegister * Size;
    }
}

template <unsigned Bits, class Value, class Convert>
void unpack(const Wave& wave, RegisterRange registers, Value* __restrict to, const Convert& convert) {
    for (Register number = registers.first; number < registers.end(); ++number) {
        const Lanes& from = wave.vectors.values(number);
        for (unsigned shift = 0; shift < 32; shift += Bits, to += waveSize) {
            for (unsigned lane = 0; lane < waveSize; ++lane) {
                to[lane] = convert(from[lane] >> shift);
            }
        }
    }
}

void unpack(const Wave& wave, RegisterRange registers, Element /*element*/, double* __restrict to) {
    for (Register number = registers.first; number < registers.end(); number += 2, to += waveSize) {
        const Lanes& low = wave.vectors.values(number);
        const Lanes& high = wave.vectors.values(number + 1);
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            to[lane] = std::bit_cast<double>(U64{high[lane]} << 32 | low[lane]);
        }
    }
}

/// Bytes become floats too: their products and the sum of up to 64 of them are exact in f32.
void unpack(const Wave& wave, RegisterRange registers, Element element, float* to) {
    constexpr U32 xf32Bits = allBits << (f32MantissaBits - 10);
    if (element == Element::F16 && hostVectors() != Vectors::Plain) {
        for (Register number = registers.first; number < registers.end(); ++number, to += 2 * waveSize) {
            avx2::widenHalves<waveSize>(wave.vectors.values(number).data(), 0, to);
        }
        return;
    }
    switch (element) {
    case Element::Xf32: return unpack<32>(wave, registers, to, [](U32 bits) { return floatOf(bits & xf32Bits); });
    case Element::F16: return unpack<16>(wave, registers, to, [](U32 bits) { return widen<f16>(bits); });
    case Element::Bf16: return unpack<16>(wave, registers, to, [](U32 bits) { return widenBf16(bits); });
    case Element::F16Flushed:
        return unpack<16>(wave, registers, to, [](U32 bits) { return widen<f16>(flushF16Denormal(bits)); });
    case Element::F32Flushed:
        return unpack<32>(wave, registers, to, [](U32 bits) { return floatOf(flushDenormal(bits)); });
    case Element::Bf16Flushed:
        return unpack<16>(wave, registers, to, [](U32 bits) { return floatOf(flushDenormal(bits << 16)); });
    case Element::Int8: return unpack<8>(wave, registers, to, [](U32 bits) -> float { return signExtend(bits, 8); });
    case Element::Fp8Fnuz: return unpack<8>(wave, registers, to, [](U32 bits) { return widen<fp8Fnuz>(bits); });
    case Element::Bf8Fnuz: return unpack<8>(wave, registers, to, [](U32 bits) { return widen<bf8Fnuz>(bits); });
    case Element::Fp8Ocp: return unpack<8>(wave, registers, to, [](U32 bits) { return widen<fp8Ocp>(bits); });
    case Element::Bf8Ocp: return unpack<8>(wave, registers, to, [](U32 bits) { return widen<bf8Ocp>(bits); });
    default: return unpack<32>(wave, registers, to, [](U32 bits) { return floatOf(bits); });
    }
}

template <class Value>
void loadFactor(const Wave& wave, const MatrixFactor& factor, unsigned perLane, Elements<Value>& to) {
    const bool flushes = factor.element == Element::F32 && !wave.mode.has(Mode::keepsF32Inputs);
    unpack(wave, factor.registers, flushes ? Element::F32Flushed : factor.element, to.data());
    if (!factor.negated && factor.sourceLanes.empty()) {
        return;
    }
    for (Value* row = to.data(); row != to.data() + perLane * waveSize; row += waveSize) {
        std::array<Value, waveSize> held;
        std::copy_n(row, waveSize, held.begin());
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            const Value value = held[factor.sourceLanes.empty() ? lane : factor.sourceLanes[lane]];
            row[lane] = factor.negated ? -value : value;
        }
    }
}

/// Adds A * B to `sums`, several rows at a time so that the processor has independent sums to work on.
template <unsigned Size, class Value>
void multiply(const MatrixShape& shape, const Value* __restrict a, const Value* __restrict b, Value* __restrict sums) {
    constexpr unsigned rowsAtOnce = Size == 16 && sizeof(Value) == 4 ? 8 : 4;
    const unsigned end = shape.factorsPerLane() * waveSize;
    const unsigned groupLanes = shape.groupLanes();
    for (unsigned block = 0; block < shape.blocks; ++block) {
        for (unsigned firstRow = 0; firstRow < Size; firstRow += rowsAtOnce) {
            Value rows[rowsAtOnce][Size];
#pragma GCC unroll 8
            for (unsigned row = 0; row < rowsAtOnce; ++row) {
                std::memcpy(rows[row], sums + startOfRow<Size, Value>(block, firstRow + row), sizeof rows[row]);
            }
            for (unsigned lane = block * Size; lane < waveSize; lane += groupLanes) {
                for (std::size_t at = lane; at < end; at += waveSize) {
#pragma GCC unroll 8
                    for (unsigned row = 0; row < rowsAtOnce; ++row) {
                        const Value factor = a[at + firstRow + row];
#pragma omp simd
                        for (unsigned column = 0; column < Size; ++column) {
                            rows[row][column] = std::fma(factor, b[at + column], rows[row][column]);
                        }
                    }
                }
            }
#pragma GCC unroll 8
            for (unsigned row = 0; row < rowsAtOnce; ++row) {
                std::memcpy(sums + startOfRow<Size, Value>(block, firstRow + row), rows[row], sizeof rows[row]);
            }
        }
    }
}

/// The same for AVX2. It reads the sums at `from`, and writes them at `to`.
template <unsigned Size>
void multiplyInTiles(const MatrixShape& shape, const float* a, const float* b, const float* from, float* to) {
    constexpr unsigned tileRows = 4;
    constexpr unsigned tileColumns = 16;
    const avx2::Depth depth{shape.groups(), shape.groupLanes(), shape.factorsPerLane(), waveSize};
    for (unsigned block = 0; block < shape.blocks; ++block) {
        for (unsigned row = 0; row < Size; row += tileRows) {
            for (unsigned column = 0; column < Size; column += tileColumns) {
                const unsigned start = startOfRow<Size, float>(block, row) + column;
                avx2::addProducts(a + block * Size + row, 1, b + block * Size + column, depth,
                                  {from + start, to + start, waveSize});
            }
        }
    }
}

/// The lanes of a factor, as the instruction sees them, in which `test(register)` finds something.
template <class Test>
LaneMask factorLanes(const MatrixFactor& factor, const Test& test) {
    const LaneMask held = test(factor.registers);
    return factor.sourceLanes.empty()
               ? held
               : lanesWhere([&](unsigned lane) { return hasLane(held, factor.sourceLanes[lane]); });
}

/// For each result of a lane, the lanes in which it is undefined.
using ResultPoison = std::array<LaneMask, mostPerLane>;

/// Poisons each result whose row of A or column of B is among the lanes given.
template <unsigned Size, class Value>
void spreadPoison(const MatrixShape& shape, LaneMask rows, LaneMask columns, ResultPoison& poison) {
    for (unsigned shift = waveSize / 2; shift >= shape.groupLanes(); shift /= 2) {
        rows |= rows >> shift;
        columns |= columns >> shift;
    }
    for (unsigned block = 0; block < shape.blocks; ++block) {
        for (unsigned row = 0; row < Size; ++row) {
            const LaneMask spoiled = hasLane(rows, block * Size + row) ? allLanes : columns >> block * Size;
            const unsigned start = startOfRow<Size, Value>(block, row);
            poison[start / waveSize] |= (spoiled & lowBits(Size)) << start % waveSize;
        }
    }
}

/// An undefined integer times zero is zero, so integer products are followed one k at a time. No such thing holds for
/// floats, where the undefined value may be a NaN.
template <unsigned Size>
void spreadIntegerPoison(const Wave& wave, const MatrixOperation& operation, ResultPoison& poison) {
    const MatrixShape& shape = operation.shape;
    for (unsigned element = 0; element < shape.factorsPerLane(); ++element) {
        const auto lanesOf = [&](const MatrixFactor& factor, bool withValue) {
            return factorLanes(factor, [&](RegisterRange registers) {
                const Lanes& undefined = wave.vectors.poison(registers.first + element / 4);
                const Lanes& values = wave.vectors.values(registers.first + element / 4);
                const U32 byte = U32{0xFF} << element % 4 * 8;
                const U32 valueByte = withValue ? byte : 0;
                return lanesWhere(
                    [&](unsigned lane) { return ((undefined[lane] & byte) | (values[lane] & valueByte)) != 0; });
            });
        };
        const LaneMask undefinedA = lanesOf(operation.a, false);
        const LaneMask undefinedB = lanesOf(operation.b, false);
        if ((undefinedA | undefinedB) == 0) {
            continue;
        }
        const LaneMask nonZeroA = lanesOf(operation.a, true);
        const LaneMask nonZeroB = lanesOf(operation.b, true);
        forEachLane(nonZeroA, [&](unsigned lane) {
            const LaneMask columns = (hasLane(undefinedA, lane) ? nonZeroB : undefinedB) >> lane / Size * Size;
            const unsigned start = startOfRow<Size, float>(lane / Size % shape.blocks, lane % Size);
            poison[start / waveSize] |= (columns & lowBits(Size)) << start % waveSize;
        });
    }
}

template <unsigned Size, class Value>
ResultPoison followPoison(const Wave& wave, const MatrixOperation& operation) {
    constexpr unsigned dwords = sizeof(Value) / 4;
    ResultPoison poison{};
    for (unsigned index = 0; index < operation.accumulator.count / dwords; ++index) {
        poison[index] =
            wave.vectors.poisonedLanes({static_cast<Register>(operation.accumulator.first + index * dwords), dwords});
    }
    if (dwords == 1 && operation.a.element == Element::Int8) {
        spreadIntegerPoison<Size>(wave, operation, poison);
    } else {
        const auto poisoned = [&](RegisterRange registers) { return wave.vectors.poisonedLanes(registers); };
        spreadPoison<Size, Value>(operation.shape, factorLanes(operation.a, poisoned),
                                  factorLanes(operation.b, poisoned), poison);
    }
    return poison;
}

bool flushesSums(const MatrixOperation& operation) {
    return operation.a.element == Element::F16Flushed || operation.a.element == Element::Bf16Flushed;
}

/// Whether the sums can go from register to register as they are.
bool accumulatesInPlace(const MatrixOperation& operation) {
    const RegisterRange accumulator = operation.accumulator;
    return accumulator.count != 0 &&
           (accumulator == operation.destination || !accumulator.overlaps(operation.destination)) &&
           operation.a.element != Element::Int8 && !flushesSums(operation) && !operation.negatesAccumulator;
}

template <class Value>
void loadAccumulator(const Wave& wave, const MatrixOperation& operation, Elements<Value>& sums) {
    const unsigned count = operation.shape.resultsPerLane() * waveSize;
    if (operation.a.element == Element::Int8) {
        std::fill_n(sums.begin(), count, 0); // The accumulator is added as an integer afterwards.
    } else if (operation.accumulator.count == 0) {
        using Bits = std::conditional_t<sizeof(Value) == 8, U64, U32>;
        std::fill_n(sums.begin(), count, std::bit_cast<Value>(static_cast<Bits>(operation.constant)));
    } else {
        unpack(wave, operation.accumulator, flushesSums(operation) ? Element::F32Flushed : Element::F32, sums.data());
    }
    if (operation.negatesAccumulator) {
        std::transform(sums.begin(), sums.begin() + count, sums.begin(), std::negate<>());
    }
}

void storeResults(Wave& wave, const MatrixOperation& operation, const Elements<double>& sums) {
    for (unsigned index = 0; index < operation.destination.count; ++index) {
        Lanes& to = wave.vectors.overwrite(operation.destination.first + index);
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            to[lane] = std::bit_cast<U64>(sums[index / 2 * waveSize + lane]) >> index % 2 * 32;
        }
    }
}

void storeResults(Wave& wave, const MatrixOperation& operation, Elements<float>& sums) {
    const unsigned count = operation.destination.count;
    for (unsigned index = 0; operation.a.element == Element::Int8 && index < count; ++index) {
        const bool isConstant = operation.accumulator.count == 0;
        const Lanes& addend = wave.vectors.values(isConstant ? 0 : operation.accumulator.first + index);
        const U32 kept = isConstant ? 0 : allBits;
        const U32 constant = operation.constant;
        float* __restrict row = &sums[index * waveSize];
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            row[lane] = floatOf(static_cast<I32>(row[lane]) + (addend[lane] & kept) + constant);
        }
    }
    const bool flushes = flushesSums(operation);
    for (unsigned index = 0; index < count; ++index) {
        Lanes& to = wave.vectors.overwrite(operation.destination.first + index);
        const float* __restrict row = &sums[index * waveSize];
        for (unsigned lane = 0; lane < waveSize; ++lane) {
            to[lane] = flushes ? flushDenormal(bitsOf(row[lane])) : bitsOf(row[lane]);
        }
    }
}

template <unsigned Size, class Value>
void addProducts(Wave& wave, const MatrixOperation& operation, const Value* a, const Value* b) {
    constexpr bool hasTiles = Size >= 16 && sizeof(Value) == 4;
    const bool usesTiles = hasTiles && hostVectors() == Vectors::Avx2;
    const bool isInPlace = usesTiles && accumulatesInPlace(operation);
    Elements<Value> sums;
    if (!isInPlace) {
        loadAccumulator(wave, operation, sums);
    }
    if (!usesTiles) {
        multiply<Size>(operation.shape, a, b, sums.data());
    } else if constexpr (hasTiles) {
        const void* from =
            isInPlace ? static_cast<const void*>(&wave.vectors.values(operation.accumulator.first)) : &sums;
        void* to = isInPlace ? static_cast<void*>(wave.vectors.overwrite(operation.destination)) : &sums;
        multiplyInTiles<Size>(operation.shape, a, b, static_cast<const float*>(from), static_cast<float*>(to));
    }
    if (!isInPlace) {
        storeResults(wave, operation, sums);
    }
}

template <unsigned Size, class Value>
void executeMfma(Wave& wave, const MatrixOperation& operation) {
    const MatrixShape& shape = operation.shape;
    const bool hasPoison = !wave.vectors.isClean(operation.a.registers) ||
                           !wave.vectors.isClean(operation.b.registers) || !wave.vectors.isClean(operation.accumulator);
    ResultPoison poison;
    if (hasPoison) [[unlikely]] {
        poison = followPoison<Size, Value>(wave, operation);
    }
    Elements<Value> a;
    Elements<Value> b;
    loadFactor(wave, operation.a, shape.factorsPerLane(), a);
    loadFactor(wave, operation.b, shape.factorsPerLane(), b);
    addProducts<Size>(wave, operation, a.data(), b.data());
    for (unsigned index = 0; hasPoison && index < operation.destination.count; ++index) {
        wave.vectors.poisonLanes(operation.destination.first + index, poison[index / (sizeof(Value) / 4)]);
    }
}

} // namespace

void setMatrixAction(Decoder& decoder, MatrixOperation operation) {
    const unsigned size = operation.shape.size;
    if (operation.a.element == Element::F64) {
        size == 4 ? decoder.runVectorised<executeMfma<4, double>>(std::move(operation))
                  : decoder.runVectorised<executeMfma<16, double>>(std::move(operation));
    } else if (size == 4) {
        decoder.runVectorised<executeMfma<4, float>>(std::move(operation));
    } else if (size == 16) {
        decoder.runVectorised<executeMfma<16, float>>(std::move(operation));
    } else {
        decoder.runVectorised<executeMfma<32, float>>(std::move(operation));
    }
}

} // namespace kernelpin::emulator
