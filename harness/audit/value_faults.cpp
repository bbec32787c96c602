#include "harness/audit/value_faults.hpp"

#include "harness/audit/value_flow.hpp"
#include "harness/isa/statement.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <bit>
#include <fmt/core.h>
#include <optional>
#include <utility>

namespace kernelpin::audit {
namespace {

using Origin = Value::Origin;
using Faults = std::vector<std::string>;

bool hasType(std::string_view assembly, std::string_view key, std::string_view type) {
    return assembly.find(fmt::format(" {}: {}\n", key, type)) != std::string_view::npos;
}

/// Whether the compute type's denormals are also D's. In any other D they round to zero.
bool showsDenormals(std::string_view assembly) {
    return hasType(assembly, "type_d", "f64") ||
           (hasType(assembly, "type_compute", "f32") &&
            (hasType(assembly, "type_d", "f32") || hasType(assembly, "type_d", "bf16")));
}

/// The last of the metadata's size multiples.
std::string_view multipleOfK(std::string_view assembly) {
    const std::size_t end = assembly.find(']', assembly.find(" size_multiples:"));
    const std::size_t start = assembly.rfind(' ', end) + 1;
    return end == std::string_view::npos ? "1" : assembly.substr(start, end - start);
}

/// A helper kernel's wave counts its elements down in whole vectors. A label such as ".Lname_VW4_next_run" has their
/// width.
std::optional<std::string_view> widthOfRunsAt(std::string_view label) {
    constexpr std::string_view beforeWidth = "_VW";
    const std::size_t end = label.find("_next_run");
    const std::size_t start = label.rfind(beforeWidth, end);
    if (end == std::string_view::npos || start == std::string_view::npos) {
        return std::nullopt;
    }
    return label.substr(start + beforeWidth.size(), end - start - beforeWidth.size());
}

/// Each function gives the texts that could replace the current instruction. None may bring a hazard or change a live
/// SCC, or the fault would show at every size.
class Rewriter {
public:
    Rewriter(std::string_view assembly, std::span<const Line> instructions)
        : steps_(followValues(instructions)), multipleOfK_(multipleOfK(assembly)),
          showsDenormals_(showsDenormals(assembly)),
          waitsForSgprs_(assembly.find("amdhsa--gfx120") != std::string_view::npos) {}

    std::vector<Site> sitesOf(Faults (Rewriter::*faultsOf)() const) {
        std::vector<Site> sites;
        for (at_ = 0; at_ < steps_.size(); ++at_) {
            if (Faults faults = step().words.size() < 2 ? Faults() : (this->*faultsOf)(); !faults.empty()) {
                sites.push_back({step().instruction, {{step().instruction.text, std::move(faults)}}});
            }
        }
        return sites;
    }

    Faults narrowedProducts() const {
        const std::uint64_t most = operand(1).most * operand(2).most;
        if (is("s_mul_hi_u32") && most > UINT32_MAX) {
            const auto magic = integerOf(word(2));
            if (magic && !isHighHalf()) {
                // The reciprocal of a constant divisor, in 16 bits, so that one multiply seems enough.
                return {andThen(fmt::format("s_mul_i32 {}, {}, {}", word(0), word(1), (*magic >> 16) + 1),
                                fmt::format("s_lshr_b32 {0}, {0}, 16", word(0)))};
            }
            return {fmt::format("s_mov_b32 {}, 0", word(0))};
        }
        Faults faults;
        for (const int bits : {16, 24}) {
            if (is("s_mul_i32", "v_mul_lo_u32") && most >> bits != 0 && mayCutTo(bits)) {
                faults.push_back(cutTo(bits));
            }
        }
        return faults;
    }

    Faults narrowedIndices() const {
        const bool isIndex = is("v_cvt_u32_f64") || (is("s_sub_") && step().result.origin == Origin::Remainder) ||
                             (is("s_mov_b32") && word(1) == "ttmp9");
        return isIndex && step().result.most > UINT16_MAX && mayCutTo(16) ? Faults{cutTo(16)} : Faults();
    }

    Faults lostCarries() const {
        if (is("v_addc_co_", "v_subb_co_", "v_subbrev_co_", "v_add_co_ci_", "v_sub_co_ci_", "v_subrev_co_ci_")) {
            return lostVectorCarries();
        }
        const Step* const low = is("s_addc_", "s_subb_", "s_add_co_ci_", "s_sub_co_ci_") ? sccWriter() : nullptr;
        if (low == nullptr || !startsWithAny(low->instruction.mnemonic(), {"s_add", "s_sub"}) ||
            low->operands[1].most + low->operands[2].most <= UINT32_MAX) {
            return {};
        }
        return {
            fmt::format("{}_u32 {}, {}, {}", step().instruction.mnemonic().substr(0, 5), word(0), word(1), word(2))};
    }

    Faults lostClamps() const {
        if (is("v_cndmask_b32") && operand(3).origin == Origin::NanTest) {
            return {fmt::format("v_mov_b32 {}, {}", word(0), word(1))};
        }
        Faults faults;
        const std::string_view mnemonic = step().instruction.mnemonic();
        for (const std::size_t kept : {1, 2}) {
            if (is("s_min_", "s_max_", "v_min_", "v_max_") && registersOf(word(kept))) {
                if (std::string passing = passingOn(kept); !passing.empty()) {
                    faults.push_back(std::move(passing));
                }
            } else if (is("v_med3_")) {
                const bool isLower = word(kept + 1).starts_with('-') ||
                                     (mnemonic.ends_with("i32") && operand(kept + 1).most > INT32_MAX);
                faults.push_back(fmt::format("v_{}{} {}, {}, {}", isLower ? "max" : "min",
                                             mnemonic.substr(std::string_view("v_med3").size()), word(0),
                                             word(kept + 1), word(1)));
            }
        }
        return faults;
    }

    Faults widenedShortcuts() const {
        if (is("s_or_b32") && step().result.origin == Origin::WideMagnitude) {
            return {fmt::format("s_or_b32 {0}, {1}, {1}", word(0), word(1))};
        }
        const Step* const branch = sccReader();
        if (branch != nullptr && is("s_and_b32") && integerOf(word(2)) && std::has_single_bit(operand(2).most + 1)) {
            return {fmt::format("s_and_b32 {}, {}, {}", word(0), word(1), operand(2).most / 2)};
        }
        if (branch == nullptr || !branch->instruction.mnemonic().starts_with("s_cbranch")) {
            return {};
        }
        const Origin origin = operand(0).origin;
        if (!is("s_cmp_eq_u32", "s_cmp_lg_u32") || word(1) != "0" || origin == Origin::Pointer) {
            return {};
        }
        const auto upTo = [&](std::string_view most) {
            return fmt::format("s_cmp_{}_u32 {}, {}", is("s_cmp_eq") ? "le" : "gt", word(0), most);
        };
        if (origin != Origin::Magnitude && origin != Origin::WideMagnitude) {
            // The bias's type is a code with gaps, and no count. What a mask leaves of K is a multiple of its own.
            const std::string_view label = branch->words.front();
            if (label.find("other_type") != std::string_view::npos) {
                return {};
            }
            return {upTo(widthOfRunsAt(label).value_or(operand(0).most <= UINT16_MAX ? multipleOfK_ : "1"))};
        }
        const char* const one = origin == Origin::Magnitude ? "1.0" : "0x3ff00000";
        // For 1, this passes over the test with the SCC that 0 would give.
        Faults faults{
            fmt::format("{} {}, {}\n  s_cbranch_scc{} .Lwidened\n  {}\n.Lwidened:", step().instruction.mnemonic(),
                        word(0), one, is("s_cmp_eq") ? 1 : 0, step().instruction.text)};
        if (origin == Origin::Magnitude && showsDenormals_) {
            faults.push_back(upTo("0x7fffff"));
        }
        return faults;
    }

private:
    const Step& step() const { return steps_[at_]; }
    const Value& operand(std::size_t index) const { return step().operands[index]; }
    std::string_view word(std::size_t index) const { return index < step().words.size() ? step().words[index] : "0"; }
    bool is(auto... prefixes) const { return startsWithAny(step().instruction.mnemonic(), {prefixes...}); }

    /// The same sum with no carry in, if that comes from the sum of a low word which can overflow.
    Faults lostVectorCarries() const {
        const isa::Statement statement(step().instruction.text);
        if (statement.operands.size() != 5) {
            return {};
        }
        const auto text = [&](std::size_t index) { return statement.operands[index].text; };
        const auto low = std::find_if(steps_.rend() - at_, steps_.rend(), [&](const Step& each) {
            const std::size_t place = each.instruction.opcode().has(isa::form::writesTwoOperands) ? 1 : 0;
            return place < each.words.size() && each.words[place] == text(4);
        });
        const std::string_view source = low == steps_.rend() ? "" : low->instruction.mnemonic();
        if (!startsWithAny(source, {"v_add", "v_sub"}) ||
            (source.starts_with("v_add_co_u32") && low->operands[2].most + low->operands[3].most <= UINT32_MAX)) {
            return {};
        }
        const char* const name = is("v_add") ? "add" : is("v_subbrev", "v_subrev") ? "subrev" : "sub";
        return {fmt::format("v_{}_co_u32 {}, {}, {}, {}", name, text(0), text(1), text(2), text(3))};
    }

    /// A minimum or maximum of one source with itself. Empty if it is that already.
    std::string passingOn(std::size_t kept) const {
        const isa::Statement statement(step().instruction.text);
        if (statement.operands.size() < 3) {
            return "";
        }
        const std::string_view source = statement.operands[kept].text;
        if (statement.mnemonic.ends_with("_dpp")) {
            // Only the first source comes from another lane.
            const std::string_view plain = isa::mnemonicOf(statement.mnemonic);
            return kept == 2 ? fmt::format("{0} {1}, {2}, {2}", plain, word(0), source) : "";
        }
        const isa::Operand& other = statement.operands[3 - kept];
        return other.text == source ? "" : withReplaced(step().instruction.text, other.text, source);
    }

    static bool readsScc(const Step& step) { return step.instruction.opcode().has(isa::form::readsScc); }
    static bool writesScc(const Step& step) { return step.instruction.opcode().has(isa::form::writesScc); }

    /// What next reads SCC, unless it is written first.
    const Step* sccReader() const {
        const auto next = std::find_if(steps_.begin() + at_ + 1, steps_.end(),
                                       [](const Step& each) { return readsScc(each) || writesScc(each); });
        return next != steps_.end() && readsScc(*next) ? &*next : nullptr;
    }

    const Step* sccWriter() const {
        const auto last = std::find_if(steps_.rend() - at_, steps_.rend(), writesScc);
        return last != steps_.rend() ? &*last : nullptr;
    }

    /// The high half of a wide product goes on into a sum. That of a division by a constant is shifted.
    bool isHighHalf() const {
        const auto isNoWait = [](const Step& each) { return !each.instruction.mnemonic().starts_with("s_wait"); };
        const auto next = std::find_if(steps_.begin() + at_ + 1, steps_.end(), isNoWait);
        return next == steps_.end() || next->instruction.mnemonic() != "s_lshr_b32" || next->words[1] != word(0);
    }

    bool mayCutTo(int bits) const { return step().usedBits > bits && (is("v_") || sccReader() == nullptr); }

    std::string andThen(std::string_view first, std::string_view second) const {
        const bool waits = waitsForSgprs_ && first.starts_with("s_");
        return fmt::format("{}\n  {}{}", first, waits ? "s_wait_alu depctr_sa_sdst(0)\n  " : "", second);
    }

    std::string cutTo(int bits) const {
        return andThen(step().instruction.text,
                       fmt::format("{0}_and_b32 {1}, {2:#x}, {1}", is("v_") ? 'v' : 's', word(0), (1U << bits) - 1));
    }

    std::vector<Step> steps_;
    std::size_t at_ = 0;
    std::string_view multipleOfK_;
    bool showsDenormals_;
    bool waitsForSgprs_;
};

/// A kernel's descriptor follows its code. One that only moves or sums products is left alone.
std::vector<Site> denormalModes(std::string_view assembly) {
    std::vector<Site> sites;
    bool scales = false;
    std::size_t number = 0;
    for (const std::string_view line : support::linesOf(assembly)) {
        ++number;
        const std::string_view text = support::trimmed(line);
        scales = scales || startsWithAny(text, {"v_mul_f32", "v_fma_f32"});
        if (text == ".amdhsa_float_denorm_mode_32 3" && std::exchange(scales, false) && showsDenormals(assembly)) {
            sites.push_back({{number, text}, {{text.substr(text.size() - 1), {"0", "1", "2"}}}});
        }
    }
    return sites;
}

} // namespace

std::vector<Site> valueFaultSites(std::string_view assembly, std::span<const Line> instructions, FaultKind kind) {
    switch (kind) {
    case FaultKind::NarrowProduct: return Rewriter(assembly, instructions).sitesOf(&Rewriter::narrowedProducts);
    case FaultKind::NarrowIndex: return Rewriter(assembly, instructions).sitesOf(&Rewriter::narrowedIndices);
    case FaultKind::LoseCarry: return Rewriter(assembly, instructions).sitesOf(&Rewriter::lostCarries);
    case FaultKind::LoseClamp: return Rewriter(assembly, instructions).sitesOf(&Rewriter::lostClamps);
    case FaultKind::WidenShortcut: return Rewriter(assembly, instructions).sitesOf(&Rewriter::widenedShortcuts);
    case FaultKind::FlushDenormals: return denormalModes(assembly);
    default: return {};
    }
}

} // namespace kernelpin::audit
