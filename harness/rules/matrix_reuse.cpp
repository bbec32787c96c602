// gfx1250's matrix_a_reuse and matrix_b_reuse keep a factor in the matrix unit for the wave's next matrix instruction.
// Its result is undefined unless it has the same opcode and the same factor.
#include "harness/rules/matrix_reuse.hpp"

#include <algorithm>

namespace kernelpin::rules {
namespace {

/// By the factor's position among the operands.
template <unsigned Factor>
constexpr std::string_view hint = Factor == 1 ? "matrix_a_reuse" : "matrix_b_reuse";

template <unsigned Factor>
bool keepsFactor(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.is(trait::wmma) && instruction.text.find(hint<Factor>) != std::string::npos;
}

template <unsigned Factor>
bool hasHint(const Code& code) {
    return std::ranges::any_of(code.instructions,
                               [](const Instruction& each) { return keepsFactor<Factor>(each, {}); });
}

template <unsigned Factor>
bool followFactor(Watch& watch, Sight& sight) {
    const Instruction& cause = sight.causeOf(watch);
    const RegisterRange kept = cause.uses()[Factor].range;
    if (!sight.next.is(trait::wmma)) {
        watch.phase |= sight.next.writes(kept) ? 1 : 0;
        return true;
    }
    const char* difference = sight.next.opcode != cause.opcode                     ? "has another opcode"
                             : sight.next.uses()[Factor].range.first != kept.first ? "names other registers"
                             : watch.phase != 0 || cause.writes(kept)              ? "needs what was written since"
                                                                                   : nullptr;
    return difference != nullptr &&
           sight.breaks("the result is undefined: {} kept the factor in {} for this instruction, which {}",
                        hint<Factor>, registerName(kept.first), difference);
}

constexpr WatchRule matrixReuseRows[] = {
    {gfx1250, FindingKind::Hazard, hasHint<1>, keepsFactor<1>, followFactor<1>},
    {gfx1250, FindingKind::Hazard, hasHint<2>, keepsFactor<2>, followFactor<2>},
};

} // namespace

std::span<const WatchRule> matrixReuseRules() {
    return matrixReuseRows;
}

} // namespace kernelpin::rules
