// Runs a matrix instruction with 8-bit, 6-bit or 4-bit factors. It ignores EXEC. Each block of k is summed in order,
// then scaled and added to the result.

#include "harness/emulator/isa/microscaled_operation.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/float_encoding.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace kernelpin::emulator {
namespace {

constexpr unsigned mostFactors = 16 * 128;
constexpr unsigned mostBlocks = 8;
constexpr unsigned mostParts = 2;

template <class Value>
using ByteTable = std::array<Value, 256>;

/// Bits above the element's own are ignored.
float elementValue(MicroFormat format, unsigned byte) {
    constexpr SmallFloat formats[] = {fp8Ocp, bf8Ocp, fp6, bf6, fp4};
    return static_cast<float>(decodeFloat(formats[static_cast<unsigned>(format)], byte));
}

double scaleValue(ScaleFormat format, unsigned byte) {
    constexpr unsigned nan = 0xFF;
    if (format != ScaleFormat::E8M0) {
        return decodeFloat(format == ScaleFormat::E4M3 ? fp8Ocp : e5m3, byte);
    }
    return byte == nan ? std::numeric_limits<double>::quiet_NaN() : std::ldexp(1.0, static_cast<int>(byte) - f32Bias);
}

template <auto LastFormat, class Value, class Format>
auto tabulate(Value (*valueOf)(Format, unsigned)) {
    std::array<ByteTable<Value>, static_cast<unsigned>(LastFormat) + 1> tables{};
    for (unsigned format = 0; format < tables.size(); ++format) {
        for (unsigned byte = 0; byte < tables[format].size(); ++byte) {
            tables[format][byte] = valueOf(static_cast<Format>(format), byte);
        }
    }
    return tables;
}

const auto elementTables = tabulate<MicroFormat::Fp4>(elementValue);
const auto scaleTables = tabulate<ScaleFormat::E4M3>(scaleValue);

/// One part of a factor, in order of k.
template <unsigned Size>
struct Unpacked {
    alignas(64) float elements[mostFactors / Size][Size];
    alignas(64) double scales[mostBlocks][Size];
    LaneMask poisonedRows = 0;
};

template <unsigned Size>
void unpackScales(const Wave& wave, const BlockScales& scales, unsigned blocks, unsigned part, Unpacked<Size>& to) {
    const ByteTable<double>& table = scaleTables[static_cast<unsigned>(scales.format)];
    if (scales.uniform) {
        const ScalarValue scale = scales.uniform->read(wave);
        std::fill_n(&to.scales[0][0], blocks * Size, table[static_cast<U8>(scale.bits >> scales.firstBit)]);
        to.poisonedRows |= static_cast<U8>(scale.poison >> scales.firstBit) != 0 ? lowBits(Size) : 0;
        return;
    }
    for (unsigned block = 0; block < blocks; ++block) {
        const unsigned byte = scales.firstByte + block * scales.byteStep;
        const unsigned lane = scales.firstLane + block * scales.laneStep + part * Size;
        const Lanes& values = wave.vectors.values(scales.registers.first + byte / 4);
        const Lanes& poison = wave.vectors.poison(scales.registers.first + byte / 4);
        for (unsigned row = 0; row < Size; ++row) {
            to.scales[block][row] = table[static_cast<U8>(values[lane + row] >> byte % 4 * 8)];
            to.poisonedRows |= LaneMask{static_cast<U8>(poison[lane + row] >> byte % 4 * 8) != 0} << row;
        }
    }
}

template <unsigned Size>
void unpack(const Wave& wave, const MicroscaledOperation& operation, const MicroFactor& factor, unsigned part,
            Unpacked<Size>& to) {
    const ByteTable<float>& table = elementTables[static_cast<unsigned>(factor.format)];
    const unsigned bits = bitsIn(factor.format);
    const unsigned run = bits == 8 ? 16 : 32;
    const unsigned groups = operation.lanes / Size;
    const unsigned perLane = operation.depth / groups;
    const auto count = static_cast<U16>(perLane * bits / 32);
    const RegisterRange registers{static_cast<Register>(factor.registers.first + part * count), count};
    for (unsigned slot = 0; slot < perLane; ++slot) {
        // A 6-bit element may lie across two registers.
        const unsigned shift = slot * bits % 32;
        const Lanes& low = wave.vectors.values(registers.first + slot * bits / 32);
        const Lanes& high = wave.vectors.values(registers.first + (slot * bits + bits - 1) / 32);
        for (unsigned group = 0; group < groups; ++group) {
            float* __restrict row = to.elements[(slot / run * groups + group) * run + slot % run];
            for (unsigned i = 0; i < Size; ++i) {
                const unsigned lane = group * Size + i;
                row[i] = table[(low[lane] >> shift | high[lane] << 1 << (31 - shift)) & 0xFF];
            }
        }
    }
    const LaneMask poisoned = wave.vectors.poisonedLanes(registers);
    to.poisonedRows = 0;
    for (unsigned group = 0; group < groups; ++group) {
        to.poisonedRows |= poisoned >> group * Size & lowBits(Size);
    }
    if (factor.scales) {
        unpackScales(wave, *factor.scales, operation.depth / operation.blockDepth, part, to);
    } else {
        std::fill_n(&to.scales[0][0], mostBlocks * Size, 1.0);
    }
}

/// Adds A * B to `sums`, several rows at a time so that the processor has independent sums to work on.
template <unsigned Size>
void multiply(const MicroscaledOperation& operation, const Unpacked<Size>& a, const Unpacked<Size>& b,
              float (&sums)[Size][Size]) {
    constexpr unsigned rowsAtOnce = 4;
    for (unsigned firstRow = 0; firstRow < Size; firstRow += rowsAtOnce) {
        for (unsigned block = 0; block < operation.depth / operation.blockDepth; ++block) {
            float products[rowsAtOnce][Size] = {};
            for (unsigned k = block * operation.blockDepth; k < (block + 1) * operation.blockDepth; ++k) {
#pragma GCC unroll 4
                for (unsigned row = 0; row < rowsAtOnce; ++row) {
#pragma omp simd
                    for (unsigned column = 0; column < Size; ++column) {
                        products[row][column] =
                            std::fma(a.elements[k][firstRow + row], b.elements[k][column], products[row][column]);
                    }
                }
            }
            // Two scales may each be beyond what f32 can multiply by, and still cancel.
            for (unsigned row = 0; row < rowsAtOnce; ++row) {
#pragma omp simd
                for (unsigned column = 0; column < Size; ++column) {
                    const double scale = a.scales[block][firstRow + row] * b.scales[block][column];
                    float& sum = sums[firstRow + row][column];
                    sum = static_cast<float>(sum + products[row][column] * scale);
                }
            }
        }
    }
}

/// Where a row of C or D lies: along the lanes of one register.
struct RowPlace {
    unsigned offset;
    unsigned firstLane;
};

RowPlace placeOf(const MicroscaledOperation& operation, unsigned part, unsigned row) {
    const unsigned groups = operation.lanes / operation.size;
    const unsigned run = row / operation.rowRun;
    return {part * operation.size / groups + run / groups * operation.rowRun + row % operation.rowRun,
            run % groups * operation.size};
}

/// Sources differ on whether gfx1250 takes each block's scale from its own byte of an SGPR, or all from the first.
bool isAmbiguous(const Wave& wave, const std::optional<BlockScales>& scales) {
    if (!scales || !scales->uniform || scales->byteStep == 0 || scales->uniform->registers.count == 0) {
        return false;
    }
    const ScalarValue value = scales->uniform->read(wave);
    const U64 compared = lowBits(32 * scales->uniform->registers.count - 8);
    return ((value.bits ^ value.bits >> 8) & compared) != 0 || ((value.poison ^ value.poison >> 8) & compared) != 0;
}

template <unsigned Size>
void executeMicroscaled(Wave& wave, const MicroscaledOperation& operation) {
    constexpr unsigned mostRegisters = 16;
    if (isAmbiguous(wave, operation.a.scales) || isAmbiguous(wave, operation.b.scales)) [[unlikely]] {
        wave.fault(FindingKind::NotModelled, "a scale in an SGPR whose bytes differ is not modelled");
        return;
    }
    const RegisterRange accumulator = operation.accumulator;
    std::array<LaneMask, mostRegisters> poison{};
    for (unsigned offset = 0; offset < accumulator.count; ++offset) {
        poison[offset] = wave.vectors.poisonedLanes({static_cast<Register>(accumulator.first + offset), 1});
    }
    Unpacked<Size> a;
    Unpacked<Size> b;
    alignas(64) float sums[mostParts][Size][Size];
    unpack(wave, operation, operation.b, 0, b);
    for (unsigned part = 0; part < operation.parts; ++part) {
        unpack(wave, operation, operation.a, part, a);
        for (unsigned row = 0; row < Size; ++row) {
            const auto [offset, lane] = placeOf(operation, part, row);
            poison[offset] |= (hasLane(a.poisonedRows, row) ? lowBits(Size) : b.poisonedRows) << lane;
            if (accumulator.count == 0) {
                std::fill_n(sums[part][row], Size, floatOf(operation.constant));
            } else {
                std::memcpy(sums[part][row], &wave.vectors.values(accumulator.first + offset)[lane],
                            sizeof(float[Size]));
            }
        }
        for (unsigned at = 0; (operation.clearedBits | operation.flippedBits) != 0 && at < Size * Size; ++at) {
            float& sum = sums[part][at / Size][at % Size];
            sum = floatOf((bitsOf(sum) & ~operation.clearedBits) ^ operation.flippedBits);
        }
        multiply(operation, a, b, sums[part]);
    }
    for (unsigned part = 0; part < operation.parts; ++part) {
        for (unsigned row = 0; row < Size; ++row) {
            const auto [offset, lane] = placeOf(operation, part, row);
            std::memcpy(&wave.vectors.overwrite(operation.destination.first + offset)[lane], sums[part][row],
                        sizeof(float[Size]));
        }
    }
    for (unsigned offset = 0; offset < operation.destination.count; ++offset) {
        if (poison[offset] != 0) {
            wave.vectors.poisonLanes(operation.destination.first + offset, poison[offset]);
        }
    }
}

} // namespace

void setMicroscaledAction(Decoder& decoder, const MicroscaledOperation& operation) {
    if (operation.size == 16) {
        decoder.runVectorised<executeMicroscaled<16>>(operation);
    } else {
        decoder.runVectorised<executeMicroscaled<32>>(operation);
    }
}

} // namespace kernelpin::emulator
