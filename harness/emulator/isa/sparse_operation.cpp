// Runs a sparse matrix instruction. It ignores EXEC, and sums in f32 in order of k with one rounding a step. An element
// of B that no index chooses has no bearing on the result, even if it is a NaN or undefined.

#include "harness/emulator/isa/sparse_operation.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/float_encoding.hpp"

#include <cmath>
#include <limits>

namespace kernelpin::emulator {
namespace {

constexpr unsigned mostSlots = 64;
constexpr unsigned mostRows = 32;
constexpr unsigned mostResultRegisters = 16;

U32 itemOf(U32 dword, unsigned bits, unsigned slot) {
    return dword >> slot * bits % 32 & lowBits(bits);
}

/// A matrix as the lanes hold it. Small integers become floats too, as all sums of their products are exact in f32.
struct Factor {
    std::array<std::array<float, waveSize>, mostSlots> values;
    std::array<LaneMask, mostSlots> undefined{};
    std::array<LaneMask, mostSlots> zeros{}; ///< Only an integer zero cancels poison: a float might meet a NaN.
};

void unpack(const Wave& wave, const SparseMatrix& matrix, Factor& to) {
    for (unsigned slot = 0; slot < matrix.registers.count * 32 / matrix.bits; ++slot) {
        const Register number = matrix.registers.first + slot * matrix.bits / 32;
        const Lanes& values = wave.vectors.values(number);
        const Lanes& poison = wave.vectors.poison(number);
        for (unsigned lane = 0; lane < wave.lanes; ++lane) {
            const U32 bits = itemOf(values[lane], matrix.bits, slot);
            const bool isUndefined = itemOf(poison[lane], matrix.bits, slot) != 0;
            to.values[slot][lane] = matrix.format     ? static_cast<float>(decodeFloat(*matrix.format, bits))
                                    : matrix.isSigned ? static_cast<float>(signExtend(bits, matrix.bits))
                                                      : static_cast<float>(bits);
            to.undefined[slot] |= LaneMask{isUndefined} << lane;
            to.zeros[slot] |= LaneMask{!matrix.format && !isUndefined && bits == 0} << lane;
        }
    }
}

/// A row of C, and then of D.
struct SparseRow {
    std::array<float, mostRows> sums{};
    std::array<I64, mostRows> integers{}; ///< What an integer sum had before the terms in `sums`.
    LaneMask undefined = 0;
};

SparseRow loadRow(const Wave& wave, const SparseOperation& operation, LaneSlot place) {
    const SparseMatrix& c = operation.c;
    const Register number = c.registers.first + place.slot * c.bits / 32;
    SparseRow row;
    for (unsigned column = 0; column < operation.rows.size(); ++column) {
        const U32 bits = itemOf(wave.vectors.values(number)[place.firstLane + column], c.bits, place.slot);
        const U32 poison = itemOf(wave.vectors.poison(number)[place.firstLane + column], c.bits, place.slot);
        row.sums[column] = c.format ? static_cast<float>(decodeFloat(*c.format, bits)) : 0;
        row.integers[column] = static_cast<I32>(bits);
        row.undefined |= LaneMask{poison != 0} << column;
    }
    return row;
}

/// Where it narrows in steps, the hardware cuts a bf16 off.
U32 narrowSum(const Wave& wave, const SparseOperation& operation, float sum) {
    const SparseMatrix& d = operation.d;
    const bool truncates = operation.step != 0 && d.format->bias == f32Bias;
    const bool saturates = d.bits == 16 && wave.mode.has(Mode::f16Overflow);
    return encodeFloat(*d.format, sum,
                       {truncates ? Narrowing::Direction::TowardsZero : Narrowing::Direction::NearestEven,
                        saturates ? Saturation::Finite : Saturation::None});
}

void endStep(const Wave& wave, const SparseOperation& operation, SparseRow& row) {
    using Limits = std::numeric_limits<I32>;
    for (unsigned column = 0; column < operation.rows.size(); ++column) {
        float& sum = row.sums[column];
        if (operation.d.format) {
            sum = static_cast<float>(decodeFloat(*operation.d.format, narrowSum(wave, operation, sum)));
        } else {
            const I64 whole = row.integers[column] + static_cast<I64>(std::exchange(sum, 0));
            row.integers[column] = std::clamp<I64>(whole, Limits::min(), Limits::max());
        }
    }
}

void addProducts(const Wave& wave, const SparseOperation& operation, const Factor& a, const Factor& b, unsigned i,
                 SparseRow& row) {
    const unsigned size = operation.rows.size();
    const unsigned negatedTerms = operation.a.negatedTerms ^ operation.b.negatedTerms;
    for (unsigned count = 0; const SparseTerm& term : operation.terms) {
        const Register indices = operation.indices.first + term.index.slot / 16;
        const unsigned slot =
            term.b.slot + itemOf(wave.vectors.values(indices)[term.index.firstLane + i], 2, term.index.slot);
        const unsigned lane = term.a.firstLane + i;
        const float factor = a.values[term.a.slot][lane] * (hasLane(negatedTerms, count % 2) ? -1 : 1);
        for (unsigned column = 0; column < size; ++column) {
            row.sums[column] = std::fma(factor, b.values[slot][term.b.firstLane + column], row.sums[column]);
        }
        if (hasLane(a.zeros[term.a.slot], lane)) {
            // Nothing is added, whatever the index chooses.
        } else if (itemOf(wave.vectors.poison(indices)[term.index.firstLane + i], 2, term.index.slot) != 0) {
            // A float zero adds nothing either, to a column whose four elements of B are all finite.
            const bool isZero = factor == 0 && !hasLane(a.undefined[term.a.slot], lane);
            for (unsigned index = 0; index < 4 * size; ++index) {
                const unsigned choice = term.b.slot + index / size;
                const unsigned at = term.b.firstLane + index % size;
                const bool cancels = isZero && std::isfinite(b.values[choice][at]) && !hasLane(b.undefined[choice], at);
                row.undefined |= LaneMask{!cancels} << index % size;
            }
        } else {
            row.undefined |=
                (hasLane(a.undefined[term.a.slot], lane) ? ~b.zeros[slot] : b.undefined[slot]) >> term.b.firstLane;
        }
        if (++count; operation.step != 0 && count % operation.step == 0) {
            endStep(wave, operation, row);
        }
    }
}

void executeSmfmac(Wave& wave, const SparseOperation& operation) {
    const SparseMatrix& d = operation.d;
    Factor a;
    Factor b;
    unpack(wave, operation.a, a);
    unpack(wave, operation.b, b);
    std::array<Lanes, mostResultRegisters> values{};
    std::array<Lanes, mostResultRegisters> poison{};
    for (unsigned i = 0; i < operation.rows.size(); ++i) {
        const LaneSlot place = operation.rows[i];
        SparseRow row = loadRow(wave, operation, place);
        addProducts(wave, operation, a, b, i, row);
        const unsigned position = place.slot * d.bits;
        for (unsigned column = 0; column < operation.rows.size(); ++column) {
            const float sum = row.sums[column];
            const U32 bits = d.format ? narrowSum(wave, operation, sum) : row.integers[column] + static_cast<I64>(sum);
            values[position / 32][place.firstLane + column] |= bits << position % 32;
            poison[position / 32][place.firstLane + column] |=
                hasLane(row.undefined, column) ? lowBits(d.bits) << position % 32 : 0;
        }
    }
    // Where D is narrower than C, sources differ on what the rest of the registers hold.
    const unsigned written = operation.c.registers.count * d.bits / operation.c.bits;
    for (unsigned index = 0; index < d.registers.count; ++index) {
        if (index >= written) {
            poison[index].fill(allBits);
        }
        wave.vectors.write(d.registers.first + index, values[index], &poison[index], wave.everyLane());
    }
}

} // namespace

void setSparseAction(Decoder& decoder, SparseOperation operation) {
    decoder.runVectorised<executeSmfmac>(std::move(operation));
}

} // namespace kernelpin::emulator
