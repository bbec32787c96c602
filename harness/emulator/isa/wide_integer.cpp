#include "harness/emulator/isa/wide_integer.hpp"

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/lane_source.hpp"

namespace kernelpin::emulator {
namespace {

/// One lane of an operand of up to four dwords.
struct Wide {
    unsigned __int128 bits = 0;
    unsigned __int128 poison = 0;

    ScalarValue field(unsigned first, unsigned width) const {
        return {static_cast<U64>(bits >> first) & lowBits(width), static_cast<U64>(poison >> first) & lowBits(width)};
    }

    /// The bits there must be clear.
    void insert(unsigned first, ScalarValue value) {
        bits |= static_cast<unsigned __int128>(value.bits) << first;
        poison |= static_cast<unsigned __int128>(value.poison) << first;
    }
};

using WideSources = std::array<Wide, 3>;

struct WideRow {
    const char* mnemonic;
    Targets targets;
    Wide (*function)(const WideSources&, bool clamps);
    std::uint8_t resultDwords;
    std::array<std::uint8_t, 3> sourceDwords;
    bool canClamp = false;
};

struct WideOperation {
    WideRow row;
    Register destination;
    std::array<LaneSource, 3> sources;
    bool clamps;
};

void executeWide(Wave& wave, const WideOperation& operation) {
    const WideRow& row = operation.row;
    std::array<Lanes, 4> values{};
    std::array<Lanes, 4> poison{};
    forEachLane(wave.exec(), [&](unsigned lane) {
        WideSources sources;
        for (unsigned index = 0; index < sources.size(); ++index) {
            for (unsigned dword = 0; dword < row.sourceDwords[index]; ++dword) {
                sources[index].insert(32 * dword, operation.sources[index].read(wave, lane, dword));
            }
        }
        const Wide result = row.function(sources, operation.clamps);
        for (unsigned dword = 0; dword < row.resultDwords; ++dword) {
            values[dword][lane] = result.field(32 * dword, 32).bits;
            poison[dword][lane] = result.field(32 * dword, 32).poison;
        }
    });
    for (unsigned dword = 0; dword < row.resultDwords; ++dword) {
        wave.vectors.write(operation.destination + dword, values[dword], &poison[dword], wave.exec());
    }
}

/// Four sums of absolute differences: a window of four bytes slides over the first source.
template <unsigned Width, bool IsMasked>
Wide slideDifferences(const WideSources& sources, bool clamps) {
    Wide result;
    const ScalarValue reference = sources[1].field(0, 32);
    for (unsigned place = 0; place < 4; ++place) {
        const ScalarValue window = sources[0].field(8 * place, 32);
        const ScalarValue addend = sources[2].field(Width * place, Width);
        const U64 sum = addend.bits + sumOfDifferences(window.bits, reference.bits, 8, IsMasked);
        const bool isUndefined = (window.poison | reference.poison | addend.poison) != 0;
        result.insert(Width * place, {clamps ? std::min(sum, lowBits(Width)) : sum & lowBits(Width),
                                      isUndefined ? lowBits(Width) : 0});
    }
    return result;
}

/// Sixteen selectors of four bits pick from a table of sixteen elements, whose upper part is the first source.
template <unsigned Width>
Wide lookUpElements(const WideSources& sources, bool /*clamps*/) {
    Wide table = sources[1];
    table.insert(Width == 4 ? 32 : 64, sources[0].field(0, 64));
    Wide result;
    for (unsigned place = 0; place < 16; ++place) {
        const ScalarValue selector = sources[2].field(4 * place, 4);
        result.insert(Width * place, selector.poison != 0 ? ScalarValue{0, lowBits(Width)}
                                                          : table.field(Width * selector.bits, Width));
    }
    return result;
}

constexpr bool canClamp = true;

constexpr WideRow wideRows[] = {
    {"v_qsad_pk_u16_u8", everyTarget, slideDifferences<16, false>, 2, {2, 1, 2}, canClamp},
    {"v_mqsad_pk_u16_u8", everyTarget, slideDifferences<16, true>, 2, {2, 1, 2}, canClamp},
    {"v_mqsad_u32_u8", everyTarget, slideDifferences<32, true>, 4, {2, 1, 4}, canClamp},
    {"v_perm_pk16_b4_u4", gfx1250, lookUpElements<4>, 2, {1, 1, 2}},
    {"v_perm_pk16_b6_u4", gfx1250, lookUpElements<6>, 3, {1, 2, 2}},
    {"v_perm_pk16_b8_u4", gfx1250, lookUpElements<8>, 4, {2, 2, 2}},
};

} // namespace

void addWideIntegerOpcodes(Emulations& opcodes) {
    for (const WideRow& row : wideRows) {
        opcodes.push_back({row.mnemonic, row.targets, [&row](Decoder& decoder) {
                               const auto& [a, b, c] = row.sourceDwords;
                               decoder.run<executeWide>(
                                   WideOperation{row,
                                                 decoder.takeVectors(row.resultDwords).first,
                                                 {{{decoder, a}, {decoder, b}, {decoder, c}}},
                                                 row.canClamp && decoder.statement().takeFlag("clamp")});
                           }});
    }
}

} // namespace kernelpin::emulator
