#include "harness/audit/value_flow.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <ranges>

namespace kernelpin::audit {
namespace {

using Origin = Value::Origin;

constexpr std::uint64_t mostThreads = 1024;
constexpr std::uint64_t allButSign = 0x7FFF'FFFF;

Value atMost(std::uint64_t most) {
    return {std::min<std::uint64_t>(most, UINT32_MAX)};
}

Value productOf(const Value& a, const Value& b) {
    return a.origin == Origin::Quotient ? Value{.origin = Origin::Multiple, .divisorMost = b.most, .divisor = b.serial}
                                        : atMost(a.most * b.most);
}

/// A difference is taken not to wrap, unless it must or subtracts a negative number.
Value differenceOf(const Value& a, const Value& b) {
    if (b.origin == Origin::Multiple) {
        return {.most = std::min(a.most, b.divisorMost), .origin = Origin::Remainder, .divisor = b.divisor};
    }
    return atMost(a.most - (b.least <= std::min(a.most, allButSign) ? b.least : 0));
}

/// Follows a division in f64. A remainder plus some excess, over the same divisor again, is at most that excess.
std::optional<Value> stepOfDivision(const Step& step) {
    const auto is = [&](auto... prefixes) { return startsWithAny(step.instruction.mnemonic(), {prefixes...}); };
    const auto endsWith = [&](std::string_view word) { return step.words.back() == word; };
    const Value& a = step.operands[1];
    const Value& b = step.operands[2];
    if (is("v_cvt_u32_f64")) {
        return Value{a.origin == Origin::Ratio ? a.most : std::uint64_t{UINT32_MAX}, Origin::Quotient};
    }
    if (is("v_cvt_f64_u32")) {
        return a.origin == Origin::Remainder ? a : Value{.origin = Origin::Divisor, .divisor = a.serial};
    }
    if (is("v_rcp_f64") && a.origin == Origin::Divisor) {
        return Value{.origin = Origin::Reciprocal, .divisor = a.divisor};
    }
    if (is("v_fma_f64") && b.origin == Origin::Reciprocal && endsWith("2.0")) {
        return Value{.origin = Origin::Correction};
    }
    if (is("v_mul_f64") && a.origin == Origin::Ratio && b.origin == Origin::Correction) {
        return a;
    }
    if (a.origin != Origin::Remainder) {
        return std::nullopt;
    }
    if (is("v_add_f64") && endsWith("0.5")) {
        return a;
    }
    if (is("v_add_u32", "v_add_nc_u32")) {
        return Value{.most = atMost(a.most + b.most).most,
                     .origin = Origin::Remainder,
                     .divisor = a.divisor,
                     .excess = atMost(a.excess + b.most).most};
    }
    if (is("v_mul_f64") && b.origin == Origin::Reciprocal && a.divisor == b.divisor && a.divisor != 0) {
        return Value{a.excess, Origin::Ratio};
    }
    return std::nullopt;
}

Value resultOf(const Step& step) {
    const std::string_view mnemonic = step.instruction.mnemonic();
    const auto is = [&](auto... prefixes) { return startsWithAny(mnemonic, {prefixes...}); };
    const Value& a = step.operands[1];
    const Value& b = step.operands[2];
    const Value& c = step.operands[3];
    const auto shiftedUp = [](const Value& value, const Value& count) {
        return atMost(value.most << std::min<std::uint64_t>(count.most, 31)).most;
    };
    if (const std::optional<Value> value = stepOfDivision(step)) {
        return *value;
    }
    if (is("v_cmp_u_")) {
        return {UINT32_MAX, Origin::NanTest};
    }
    if (is("s_flbit_i32_b32", "s_clz_i32_u32")) {
        return {.least = static_cast<std::uint64_t>(std::countl_zero(static_cast<std::uint32_t>(a.most | 1)))};
    }
    if (is("s_mov_b32", "v_mov_b32", "v_readfirstlane", "s_abs")) {
        return a;
    }
    if (is("s_and_b32", "v_and_b32")) {
        return {std::min(a.most, b.most), b.most == allButSign ? Origin::Magnitude : Origin::Other};
    }
    if (is("s_or_b32")) {
        return {UINT32_MAX, a.origin == Origin::Magnitude ? Origin::WideMagnitude : Origin::Pointer};
    }
    if (is("s_mul_i32", "v_mul_lo_u32", "v_mul_u32_u24")) {
        return productOf(a, b);
    }
    if (is("s_sub_u32", "s_sub_co_u32")) {
        return differenceOf(a, b);
    }
    const std::pair<bool, std::uint64_t> bounds[] = {
        {is("s_add_u32", "s_add_co_u32", "v_add_u32", "v_add_nc_u32"), a.most + b.most},
        {is("v_mad_u32_u24"), atMost(a.most * b.most).most + c.most},
        {is("v_lshl_add_u32", "v_lshl_or_b32"), shiftedUp(a, b) + c.most},
        {is("s_lshl_b32"), shiftedUp(a, b)},
        {is("v_lshlrev_b32"), shiftedUp(b, a)},
        {is("s_lshr_b32"), a.most >> b.least % 32},
        {is("v_lshrrev_b32"), b.most >> a.least % 32},
        {is("s_mul_hi_u32", "v_mul_hi_u32"), a.most * b.most >> 32},
        {is("s_bfe_u32"), (std::uint64_t{1} << (b.most >> 16 & 63)) - 1},
        {is("v_bfe_u32"), (std::uint64_t{1} << (c.most & 31)) - 1},
        {is("s_sext_i32_i16"), 1 << 15},
        {is("s_min_u32"), std::min(a.most, b.most)},
        {is("s_max_", "s_cselect_b32"), std::max(a.most, b.most)},
    };
    const auto* const bound = std::ranges::find(bounds, true, &std::pair<bool, std::uint64_t>::first);
    return bound == std::end(bounds) ? Value{} : atMost(bound->second);
}

bool hasResult(const Line& instruction) {
    return !instruction.opcode().has(isa::form::writesNoOperand);
}

/// The low bits of a sum, a product or a selection depend on no higher bits of its sources.
int bitsUsedOfSources(const Step& step) {
    const std::string_view mnemonic = step.instruction.mnemonic();
    if (startsWithAny(mnemonic, {"s_and_b32"})) {
        return std::min<int>(step.usedBits, std::bit_width(step.result.most));
    }
    const bool keepsBitsApart = startsWithAny(
        mnemonic, {"s_add_u32", "s_add_co_u32", "s_sub_u32", "s_sub_co_u32", "s_mul_i32", "s_cselect_b32"});
    return keepsBitsApart ? step.usedBits : 32;
}

/// A result that no later line reads may yet be read after a branch, so all of it counts.
void findUsedBits(std::span<Step> steps) {
    std::map<isa::Register, int> used;
    for (Step& step : std::views::reverse(steps)) {
        for (std::size_t index = 0; index < step.words.size(); ++index) {
            const std::optional<isa::RegisterRange> registers = registersOf(step.words[index]);
            for (unsigned part = 0; registers && part < registers->count; ++part) {
                const isa::Register name = registers->first + part;
                if (index != 0 || !hasResult(step.instruction)) {
                    used[name] = std::max(used[name], bitsUsedOfSources(step));
                } else if (const auto found = used.extract(name); found && registers->count == 1) {
                    step.usedBits = found.mapped();
                }
            }
        }
    }
}

} // namespace

bool startsWithAny(std::string_view mnemonic, std::initializer_list<std::string_view> prefixes) {
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return mnemonic.starts_with(prefix); });
}

std::vector<Step> followValues(std::span<const Line> instructions) {
    std::map<isa::Register, Value> known;
    std::size_t writes = 0;
    std::vector<Step> steps;
    steps.reserve(instructions.size());
    for (const Line& instruction : instructions) {
        if (instruction.startsKernel) {
            known = {{0, atMost(mostThreads - 1)}};
        }
        Step& step = steps.emplace_back(instruction, wordsOf(instruction));
        for (std::size_t index = 0; index < std::min(step.words.size(), step.operands.size()); ++index) {
            if (const auto number = integerOf(step.words[index])) {
                step.operands[index].least = step.operands[index].most = static_cast<std::uint32_t>(*number);
            } else if (const auto registers = registersOf(step.words[index])) {
                step.operands[index] = known[registers->first];
            }
        }
        const auto written = step.words.empty() ? std::nullopt : registersOf(step.words[0]);
        if (written && hasResult(instruction)) {
            step.result = resultOf(step);
            for (isa::Register number = written->first; number < written->end(); ++number) {
                known[number] = step.result;
                known[number].serial = ++writes;
            }
        }
    }
    findUsedBits(steps);
    return steps;
}

} // namespace kernelpin::audit
