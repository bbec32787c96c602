#include "harness/rules/watch.hpp"

#include "harness/rules/matrix_reuse.hpp"

#include <utility>

namespace kernelpin::rules {

void WaveModes::follow(const Instruction& instruction) {
    if (instruction.is(trait::valu)) {
        for (const RegisterUse& use : instruction.uses()) {
            if (!use.range.isVector() && use.range.first < reg::m0 && use.isFetched()) {
                pairsReadByValu |= std::uint64_t{1} << (use.range.first - reg::firstScalar) / 2;
            }
        }
    } else if (instruction.is(trait::setsHardwareRegister)) {
        isExpert = instruction.modes.expertScheduling.value_or(isExpert);
        replaysGroups = instruction.modes.groupReplay.value_or(replaysGroups);
    }
}

bool WaveModes::join(const WaveModes& other) {
    const WaveModes old = std::exchange(*this, {isExpert || other.isExpert, replaysGroups || other.replaysGroups,
                                                pairsReadByValu | other.pairsReadByValu});
    return isExpert != old.isExpert || replaysGroups != old.replaysGroups || pairsReadByValu != old.pairsReadByValu;
}

void addRulesFor(const Code& code, std::span<const WatchRule> candidates, std::vector<const WatchRule*>& rules) {
    for (const WatchRule& rule : candidates) {
        if (isIn(*code.dialect.target, rule.targets) && rule.concerns(code)) {
            rules.push_back(&rule);
        }
    }
}

std::vector<const WatchRule*> watchRulesFor(const Code& code) {
    std::vector<const WatchRule*> rules;
    for (const std::span<const WatchRule> family :
         {manualWaitRules(), sgprHazardRules(), workaroundRules(), matrixReuseRules()}) {
        addRulesFor(code, family, rules);
    }
    return rules;
}

} // namespace kernelpin::rules
