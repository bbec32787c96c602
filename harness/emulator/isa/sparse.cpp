// The sparse matrix instructions of each target, SMFMAC and SWMMAC: their layouts and their modifiers.

#include "harness/emulator/isa/sparse.hpp"

#include "harness/emulator/isa/float_encoding.hpp"
#include "harness/emulator/isa/sparse_operation.hpp"
#include "harness/emulator/isa/wmma_operation.hpp"

namespace kernelpin::emulator {
namespace {

struct SparseType {
    const char* name;
    unsigned bits;
    std::optional<SmallFloat> format;
};

constexpr SparseType single{"f32", 32, f32Format};
constexpr SparseType half{"f16", 16, f16};
constexpr SparseType brain{"bf16", 16, bf16Format};
constexpr SparseType integer{"i32", 32};

struct SmfmacRow {
    Targets targets;
    unsigned size;
    unsigned depth;
    SparseType a;
    SparseType d;
    SparseType b = a;
    SparseType c = d;

    bool isSmfmac() const { return (targets & gfx9) != 0; }

    std::string mnemonic() const {
        return fmt::format("v_{0}_{1}{2}_{3}x{3}x{4}_{5}{6}", isSmfmac() ? "smfmac" : "swmmac", d.name,
                           c.bits == d.bits ? "" : c.name, size, depth, a.name,
                           a.format && a.bits == 8 ? fmt::format("_{}", b.name) : "");
    }
};

/// Calls `add` with each pair of 8-bit floats.
template <class Add>
void forEightBitFloats(bool isFnuz, const Add& add) {
    const SparseType types[] = {{"fp8", 8, isFnuz ? fp8Fnuz : fp8Ocp}, {"bf8", 8, isFnuz ? bf8Fnuz : bf8Ocp}};
    for (unsigned pair = 0; pair < 4; ++pair) {
        add(types[pair / 2], types[pair % 2]);
    }
}

void addSmfmacRows(std::vector<SmfmacRow>& rows, Targets targets, unsigned depthOfHalves) {
    for (const unsigned size : {16, 32}) {
        const unsigned depth = depthOfHalves * 16 / size;
        rows.push_back({targets, size, depth, half, single});
        rows.push_back({targets, size, depth, brain, single});
        rows.push_back({targets, size, 2 * depth, {"i8", 8}, integer});
        forEightBitFloats(targets == gfx942, [&](SparseType a, SparseType b) {
            rows.push_back({targets, size, 2 * depth, a, single, b});
        });
    }
}

void addSwmmacRows(std::vector<SmfmacRow>& rows, Targets targets, unsigned depthOfHalves, unsigned depthOfBytes) {
    for (const SparseType& type : {half, brain}) {
        rows.push_back({targets, 16, depthOfHalves, type, single});
        rows.push_back({targets, 16, depthOfHalves, type, type});
    }
    rows.push_back({targets, 16, depthOfBytes, {"iu8", 8}, integer});
    forEightBitFloats(false, [&](SparseType a, SparseType b) {
        rows.push_back({targets, 16, depthOfBytes, a, single, b});
        if (targets == gfx1250) {
            rows.push_back({targets, 16, depthOfBytes, a, half, b});
        }
    });
}

/// The wave is made of groups of lanes, with a lane for each row or column. The groups take runs of k in turn.
struct Spread {
    unsigned size;
    unsigned groups;
    unsigned run;
    bool alternatesHalves = false; ///< The order of four groups is 0, 2, 1, 3.

    LaneSlot placeOf(unsigned k) const {
        const unsigned turn = k / run % groups;
        const unsigned group = alternatesHalves && groups == 4 ? turn % 2 * 2 + turn / 2 : turn;
        return {static_cast<std::uint8_t>(group * size), static_cast<std::uint8_t>(k / run / groups * run + k % run)};
    }
};

/// What matters is which element of A meets which index and which four of B. On gfx120x, the order of the terms is also
/// the one in which the hardware adds them.
void layOut(const Decoder& decoder, const SmfmacRow& row, unsigned indexSet, SparseOperation& operation) {
    const unsigned groups = decoder.lanes() / row.size;
    const bool isGfx120x = decoder.isOn(gfx120x);
    const bool alternates = isGfx120x && row.a.bits < 16;
    // A takes whole registers, even if that leaves half of the wave with none of it.
    const unsigned groupsOfA = std::min(groups, row.depth / 2 * row.a.bits / 32);
    const unsigned perLane = row.depth / 2 / groupsOfA;
    Spread indices{row.size, groupsOfA, perLane, alternates};
    Spread a = indices;
    Spread b{row.size, groups, row.depth / groups, alternates};
    if (row.isSmfmac()) {
        b.run = std::min(b.run, 128 / row.b.bits);
    } else if (decoder.isOn(gfx1250)) {
        a.run /= 2;
        b.run /= 2;
    } else if (row.a.bits == 16) {
        a.run = indices.run = 4;
        b.run = 8;
    }
    for (unsigned term = 0; term < row.depth / 2; ++term) {
        operation.terms.push_back({a.placeOf(term), indices.placeOf(term), b.placeOf(term / 2 * 4)});
        operation.terms.back().index.slot += indexSet * perLane;
    }
    const Spread results{row.size, groups, row.isSmfmac() ? 4 : row.size / groups, isGfx120x};
    for (unsigned index = 0; index < row.size; ++index) {
        operation.rows.push_back(results.placeOf(index));
    }
}

/// A register has room for up to four sets of indices.
unsigned takeIndexSet(Decoder& decoder, const SmfmacRow& row, unsigned sets) {
    CheckedStatement& statement = decoder.statement();
    if (row.isSmfmac()) {
        const auto chosen = static_cast<unsigned>(statement.takeInteger("abid"));
        return (statement.takeInteger("cbsz") & 3) == 0 ? chosen % sets : 0;
    }
    const std::int64_t key = statement.takeInteger("index_key");
    if (key >= sets) {
        decoder.refuse("this index_key");
    }
    return key;
}

/// neg_lo makes an integer factor signed. With 16-bit floats, neg_lo and neg_hi negate the even and the odd terms.
void takeSwmmacModifiers(Decoder& decoder, const SmfmacRow& row, SparseOperation& operation) {
    const unsigned low = decoder.statement().takeBits("neg_lo");
    const unsigned high = decoder.statement().takeBits("neg_hi");
    for (const unsigned side : {0, 1}) {
        SparseMatrix& factor = side == 0 ? operation.a : operation.b;
        factor.isSigned = hasLane(low, side);
        factor.negatedTerms = factor.bits == 16 ? (low >> side & 1) | (high >> side & 1) << 1 : 0;
    }
    if ((low | high) > 3 || (row.a.bits != 16 && (high != 0 || (row.a.format && low != 0)))) {
        decoder.refuse("this negation");
    }
    if (!row.d.format && decoder.statement().takeFlag("clamp")) {
        operation.step = row.depth / (decoder.isOn(gfx120x) ? 4 : 2);
    } else if (row.d.bits == 16 && decoder.isOn(gfx120x)) {
        operation.step = 4;
    }
    takeReuseHints(decoder);
}

void decode(Decoder& decoder, const SmfmacRow& row) {
    const auto take = [&](const SparseType& type, unsigned columns) {
        const unsigned registers = std::max(row.size * columns * type.bits / 32 / decoder.lanes(), 1U);
        return SparseMatrix{takeMatrix(decoder, registers), type.bits, type.format};
    };
    SparseOperation operation;
    operation.c = take(row.c, row.size);
    operation.d = {operation.c.registers, row.d.bits, row.d.format};
    operation.a = take(row.a, row.depth / 2);
    operation.b = take(row.b, row.depth);
    const unsigned indexBits = 2 * operation.a.registers.count * 32 / row.a.bits;
    operation.indices = decoder.takeVectors(std::max(indexBits / 32, 1U));
    layOut(decoder, row, takeIndexSet(decoder, row, std::max(32 / indexBits, 1U)), operation);
    if (!row.isSmfmac()) {
        takeSwmmacModifiers(decoder, row, operation);
    }
    setSparseAction(decoder, std::move(operation));
}

} // namespace

void addSparseOpcodes(Emulations& opcodes) {
    std::vector<SmfmacRow> rows{
        {gfx120x, 16, 32, {"iu4", 4}, integer},
        {gfx120x, 16, 64, {"iu4", 4}, integer},
        {gfx1250, 16, 64, brain, brain, brain, single},
    };
    addSmfmacRows(rows, gfx942, 32);
    addSmfmacRows(rows, gfx950, 32);
    addSmfmacRows(rows, gfx950, 64);
    addSwmmacRows(rows, gfx120x, 32, 32);
    addSwmmacRows(rows, gfx1250, 64, 128);
    for (const SmfmacRow& row : rows) {
        opcodes.push_back({row.mnemonic(), row.targets, [row](Decoder& decoder) { decode(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
