#pragma once

#include "harness/isa/code.hpp"
#include "harness/rules/finding_kind.hpp"
#include "harness/rules/strictness.hpp"

#include <array>
#include <fmt/core.h>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::rules {

using namespace isa;

/// What a wave's past means for the rules.
struct WaveModes {
    bool isExpert = false;             ///< SCHED_MODE is 2.
    bool replaysGroups = false;        ///< Bit 25 of gfx1250's MODE is set.
    std::uint64_t pairsReadByValu = 0; ///< A bit for each pair of SGPRs, VCC and the trap temporaries.

    void follow(const Instruction& instruction);
    bool join(const WaveModes& other);
};

struct WatchRule;

/// An instruction whose effect is not over, on one path from it. The emulator keeps these for the path that a wave
/// takes, and the static checks take each along all paths.
struct Watch {
    /// The cause of a watch that starts with the wave.
    static constexpr InstructionIndex atEntry = ~0U;

    const WatchRule* rule = nullptr;
    InstructionIndex cause = 0;
    /// What has run since. Each count only rises, and a higher one is never more harmful.
    std::array<std::uint8_t, 8> counts{};
    std::uint32_t phase = 0; ///< Any other state.
};

/// A watch meets the next instruction of its path, before that runs.
struct Sight {
    const Code& code;
    const WaveModes& modes;
    Strictness strictness;
    InstructionIndex index;
    const Instruction& next;
    std::string breach; ///< What `next` does wrong. Empty if nothing.
    /// The search back from `next` for a vector access whose operand it overwrites, which its watches share.
    InstructionIndex searchedFrom = index;
    bool overwritesAccess = false; ///< The one at `searchedFrom`.

    const Instruction& causeOf(const Watch& watch) const { return code.instructions[watch.cause]; }

    /// Returns false, for a rule to end its watch with: one wait mends all that follow.
    template <class... Arguments>
    bool breaks(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        breach = fmt::vformat(format, fmt::make_format_args(arguments...));
        return false;
    }
};

struct WatchRule {
    Targets targets;
    FindingKind kind;
    /// Whether the kernel has anything that could break it.
    bool (*concerns)(const Code&);
    /// Whether an instruction starts a watch, in the modes that it leaves.
    bool (*starts)(const Instruction&, const WaveModes&);
    /// Whether the watch goes on after the instruction in sight.
    bool (*goesOn)(Watch&, Sight&);
    Strictness strictness = Strictness::Any;
    bool startsAtEntry = false; ///< Then a finding blames only the instruction that breaks it.
};

// Each family of rules.
std::span<const WatchRule> manualWaitRules();
std::span<const WatchRule> sgprHazardRules();
std::span<const WatchRule> workaroundRules();

/// Adds those of `candidates` that concern the code, at any strictness.
void addRulesFor(const Code& code, std::span<const WatchRule> candidates, std::vector<const WatchRule*>& rules);

/// Those of every family.
std::vector<const WatchRule*> watchRulesFor(const Code& code);

inline bool anyCode(const Code& /*code*/) {
    return true;
}

template <Traits Any>
bool codeHas(const Code& code) {
    return code.has(Any);
}

template <Traits Any>
bool isAnyOf(const Instruction& instruction, const WaveModes& /*modes*/) {
    return instruction.is(Any);
}

} // namespace kernelpin::rules
