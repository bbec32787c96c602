#include "harness/record/register_banks.hpp"

#include <algorithm>

namespace kernelpin::record {
namespace {

constexpr unsigned bankSize = 256;
constexpr unsigned fieldBits = 2;

void moveToBanks(std::span<RegisterUse> uses, std::uint32_t setting) {
    for (RegisterUse& use : uses) {
        if (use.bankField != BankField::None && use.first < bankSize) {
            const unsigned bank = setting >> fieldBits * static_cast<unsigned>(use.bankField) & ((1U << fieldBits) - 1);
            use.first += bank * bankSize;
        }
    }
}

} // namespace

void applyRegisterBanks(Listing& listing) {
    const std::vector<Instruction>& instructions = listing.instructions;
    if (std::ranges::none_of(instructions, [](const Instruction& each) { return each.has(SetsBanks); })) {
        return;
    }
    struct Start {
        std::uint32_t index;
        std::uint32_t setting;
    };
    std::vector<bool> isDone(instructions.size());
    // The first path to arrive decides. Verification finds paths that disagree.
    for (std::uint32_t root = 0; root < instructions.size(); ++root) {
        for (std::vector<Start> starts{{root, 0}}; !starts.empty();) {
            auto [index, setting] = starts.back();
            starts.pop_back();
            for (bool goesOn = true; goesOn && index < instructions.size() && !isDone[index]; ++index) {
                const Instruction& instruction = instructions[index];
                isDone[index] = true;
                moveToBanks(std::span(listing.uses).subspan(instruction.firstUse, instruction.useCount), setting);
                if (instruction.has(SetsBanks)) {
                    setting = instruction.immediate.value_or(0);
                } else if (const auto target =
                               instruction.target ? listing.indexAt(*instruction.target) : std::nullopt) {
                    starts.push_back({*target, setting});
                }
                goesOn = !instruction.has(NoFallThrough);
            }
        }
    }
}

} // namespace kernelpin::record
