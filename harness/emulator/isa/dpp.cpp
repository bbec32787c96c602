#include "harness/emulator/isa/dpp.hpp"

#include "harness/isa/tokens.hpp"

namespace kernelpin::emulator {
namespace {

constexpr int rowSize = 16;
constexpr int bankSize = 4;
constexpr int noLane = -1;

/// The lane at a position in the same row.
constexpr int inRow(int lane, int position) {
    return position >= 0 && position < rowSize ? lane - lane % rowSize + position : noLane;
}

struct Control {
    std::string_view name;
    int (*source)(int lane, int value);
    int listed = 0; ///< The length of its list, which repeats along the wave. `value` is then the lane's own entry.
};

// clang-format off
constexpr Control dppControls[] = {
    {"quad_perm", [](int lane, int entry) { return (lane & ~3) | (entry & 3); }, 4},
    {"dpp8", [](int lane, int entry) { return (lane & ~7) | (entry & 7); }, 8},
    {"row_shl", [](int lane, int count) { return inRow(lane, lane % rowSize + count); }},
    {"row_shr", [](int lane, int count) { return inRow(lane, lane % rowSize - count); }},
    {"row_ror", [](int lane, int count) { return inRow(lane, (lane - count) & (rowSize - 1)); }},
    {"row_mirror", [](int lane, int) { return lane ^ 15; }},
    {"row_half_mirror", [](int lane, int) { return lane ^ 7; }},
    {"row_share", inRow},
    {"row_newbcast", inRow},
    {"row_xmask", [](int lane, int mask) { return inRow(lane, (lane % rowSize) ^ mask); }},
    // The rows that nothing is sent to keep their own sources.
    {"row_bcast", [](int lane, int last) { return lane <= last ? lane : (lane & ~last) - 1; }},
    {"wave_shl", [](int lane, int count) { return lane + count; }},
    {"wave_shr", [](int lane, int count) { return lane - count; }},
    {"wave_rol", [](int lane, int count) { return (lane + count) & 63; }},
    {"wave_ror", [](int lane, int count) { return (lane - count) & 63; }},
};
// clang-format on

std::vector<int> valuesOf(const Decoder& decoder, const Control& control, std::string_view text) {
    std::vector<int> values;
    if (control.listed == 0) {
        const std::int64_t value = text.empty() ? 0 : parseInteger(text).value_or(noLane);
        if (value >= 0 && value < 2 * rowSize) {
            values.push_back(static_cast<int>(value));
        }
    } else {
        for (const char letter : text) {
            if (letter >= '0' && letter <= '9') {
                values.push_back(letter - '0');
            }
        }
    }
    if (std::ssize(values) != std::max(control.listed, 1)) {
        decoder.refuse(fmt::format("this {}", control.name));
    }
    return values;
}

std::shared_ptr<const Dpp> decodeControl(Decoder& decoder, const Control& control, std::string_view text) {
    CheckedStatement& statement = decoder.statement();
    const std::vector<int> values = valuesOf(decoder, control, text);
    const std::int64_t rows = statement.takeInteger("row_mask", 0xF);
    const std::int64_t banks = statement.takeInteger("bank_mask", 0xF);
    auto dpp = std::make_shared<Dpp>();
    // LLVM once printed the set bit as bound_ctrl:0. DPP8 has no such bit, and always writes.
    dpp->readsZero = statement.takeFlag("bound_ctrl") || control.name == "dpp8";
    dpp->fetchesInactive = statement.takeInteger("fi") != 0;
    dpp->enabled = lanesWhere(
        [&](unsigned lane) { return (rows >> lane / rowSize & banks >> lane % rowSize / bankSize & 1) != 0; });
    const auto lanes = static_cast<int>(decoder.lanes());
    for (int lane = 0; lane < lanes; ++lane) {
        const int source = control.source(lane, values[lane % values.size()]);
        if (source >= 0 && source < lanes) {
            dpp->from[lane] = source;
            dpp->inRange |= LaneMask{1} << lane;
        }
    }
    return dpp;
}

} // namespace

LaneMask Dpp::lanesWithSource(LaneMask exec) const {
    if (fetchesInactive || exec == allLanes) {
        return inRange;
    }
    return inRange & lanesWhere([&](unsigned lane) { return hasLane(exec, from[lane]); });
}

void Dpp::shuffle(const Lanes& source, LaneMask withSource, Lanes& to) const {
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        to[lane] = source[from[lane]];
    }
    forEachLane(~withSource, [&](unsigned lane) { to[lane] = 0; });
}

std::shared_ptr<const Dpp> takeDpp(Decoder& decoder) {
    if (!decoder.instruction().is(trait::dpp)) {
        return nullptr;
    }
    for (const Control& control : dppControls) {
        if (const std::optional<std::string_view> text = decoder.statement().takeText(control.name)) {
            return decodeControl(decoder, control, *text);
        }
    }
    decoder.refuse("this DPP control");
}

/// The sequencer swaps the sources of these opcodes before DPP applies, which the manuals do not say (LLVM's
/// isSrc1DPPRevOpcode).
unsigned shuffledSourceOf(std::string_view mnemonic, Target target) {
    const auto has = [&](std::string_view part) { return mnemonic.find(part) != std::string_view::npos; };
    const bool isSwapped =
        mnemonic.starts_with("v_sub") ? has("rev_") && !has("_f") : has("rev_") && isIn(target, gfx9);
    return isSwapped && mnemonic != "v_bfrev_b32" ? 1 : 0;
}

} // namespace kernelpin::emulator
