#include "harness/emulator/isa/bank_flow.hpp"

namespace kernelpin::emulator {
namespace {

/// An instruction that cannot be read stops the wave that reaches it, so any value will do.
std::int64_t immediateOf(const ListedInstruction& listed) {
    try {
        return Statement(listed.text).operand(0).integer;
    } catch (const Unmodelled&) {
        return 0;
    }
}

} // namespace

std::vector<VgprBanks> banksAtEachInstruction(const DecodedKernel& kernel) {
    const std::vector<ListedInstruction>& listing = kernel.image.listing;
    std::vector<VgprBanks> banksAt(listing.size());
    if (!isIn(kernel.image.target, gfx1250)) {
        return banksAt;
    }
    std::vector<bool> isReached(listing.size());
    std::vector<std::pair<InstructionIndex, VgprBanks>> starts;
    const auto followRun = [&](InstructionIndex index, VgprBanks banks) {
        for (; index < listing.size() && !isReached[index]; ++index) {
            const ListedInstruction& listed = listing[index];
            isReached[index] = true;
            banksAt[index] = banks;
            const std::string_view mnemonic = mnemonicOf(listed.text);
            if (mnemonic == "s_set_vgpr_msb") {
                banks = static_cast<VgprBanks>(immediateOf(listed));
            } else if (mnemonic == "s_branch" || mnemonic.starts_with("s_cbranch_")) {
                const auto dwords = static_cast<std::int16_t>(immediateOf(listed));
                if (const auto target = kernel.indexAt(listed.address + listed.size + 4 * dwords)) {
                    starts.emplace_back(*target, banks);
                }
            }
            if (mnemonic == "s_branch" || mnemonic == "s_endpgm" || mnemonic == "s_set_pc_i64") {
                return;
            }
        }
    };
    const auto followAllFrom = [&](InstructionIndex first) {
        for (starts.emplace_back(first, 0); !starts.empty();) {
            const auto [index, banks] = starts.back();
            starts.pop_back();
            followRun(index, banks);
        }
    };
    followAllFrom(kernel.indexAt(kernel.image.entry).value_or(0));
    // What only a computed jump reaches starts in the first bank, as LLVM's calling convention has it.
    for (InstructionIndex index = 0; index < listing.size(); ++index) {
        followAllFrom(index);
    }
    return banksAt;
}

} // namespace kernelpin::emulator
