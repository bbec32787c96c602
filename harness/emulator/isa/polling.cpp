#include "harness/emulator/isa/polling.hpp"

#include <algorithm>

namespace kernelpin::emulator {
namespace {

using Instructions = std::span<const Instruction>;

constexpr std::size_t longestLoop = 32;
constexpr Traits doesWork = trait::writesMemory | trait::writesLds | trait::barrier | trait::matrix;

Instructions followersOf(const Code& code, const Instruction& instruction) {
    const Instructions rest =
        Instructions(code.instructions).subspan(code.indexAt(instruction.address).value_or(0) + 1);
    return rest.first(std::min(rest.size(), longestLoop));
}

/// Empty unless the instruction closes a short loop that does no work.
Instructions idleLoopOf(const Code& code, const Instruction& branch) {
    if (!branch.is(trait::branch) || !branch.target || *branch.target > branch.address) {
        return {};
    }
    const std::optional<InstructionIndex> first = code.indexAt(branch.target);
    const Instructions loop(code.instructions.data() + first.value_or(0), &branch);
    const bool isIdle = first && loop.size() <= longestLoop &&
                        std::ranges::none_of(loop, [](const Instruction& each) { return each.is(doesWork); });
    return isIdle ? loop : Instructions{};
}

bool keepsItsAddress(const Instruction& load, Instructions loop) {
    return std::ranges::none_of(load.uses(), [&](const RegisterUse& use) {
        return use.isFetched() &&
               std::ranges::any_of(loop, [&](const Instruction& each) { return each.writes(use.range); });
    });
}

} // namespace

bool isPollingLoad(const Code& code, const Instruction& load) {
    for (const Instruction& follower : followersOf(code, load)) {
        if (follower.is(doesWork)) {
            return false;
        }
        const Instructions loop = idleLoopOf(code, follower);
        if (std::ranges::any_of(loop, [&](const Instruction& each) {
                const bool isSameLoad =
                    load.address < loop.front().address ? each.opcode == load.opcode : each.address == load.address;
                return isSameLoad && keepsItsAddress(each, loop);
            })) {
            return true;
        }
    }
    return false;
}

bool isFirstGuess(const Code& code, const Instruction& read) {
    const Instructions followers = followersOf(code, read);
    const auto next = std::ranges::find_if(followers, [](const Instruction& each) { return each.is(doesWork); });
    return next != followers.end() && next->is(trait::writesLds) &&
           (next->is(trait::comparesAndSwaps) || next->opcode->name.starts_with("ds_cmpst"));
}

bool synchronisesInLds(const Code& code) {
    return std::ranges::any_of(code.instructions, [&](const Instruction& instruction) {
        // A flat load can spell a scope, and is then an atomic one.
        if (instruction.is(trait::readsLds) && instruction.is(trait::writesLds | trait::flat)) {
            return instruction.result().count != 0;
        }
        const Instructions loop = idleLoopOf(code, instruction);
        return std::ranges::any_of(
            loop, [&](const Instruction& each) { return each.is(trait::readsLds) && keepsItsAddress(each, loop); });
    });
}

} // namespace kernelpin::emulator
