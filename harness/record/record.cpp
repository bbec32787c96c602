#include "harness/record/record.hpp"

#include "harness/record/code_digest.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <unordered_set>

namespace kernelpin::record {
namespace {

std::vector<std::string> opcodeSet(const Listing& listing) {
    std::unordered_set<const Opcode*> seen;
    std::vector<std::string> names;
    for (const Instruction& instruction : listing.instructions) {
        if (seen.insert(instruction.opcode).second) {
            names.push_back(instruction.opcode->name);
        }
    }
    std::ranges::sort(names);
    return names;
}

Figures figuresOf(const Listing& listing, const ControlFlow& flow) {
    Figures figures{
        .allocatedVgprs = static_cast<int>(listing.setup.allocatedVgprs()),
        .ldsBytes = static_cast<int>(listing.setup[Setting::LdsBytes]),
        .occupancy = static_cast<int>(occupancy(listing.setup, listing.threads, listing.target)),
        .mainLoop = static_cast<int>(mainLoop(listing, flow).size()),
    };
    for (const Instruction& instruction : listing.instructions) {
        figures.codeBytes += instruction.size;
        figures.waits += instruction.has(Wait) ? 1 : 0;
        figures.nops += instruction.has(Nop) ? 1 : 0;
        for (const RegisterUse& use : listing.usesOf(instruction)) {
            const unsigned end = use.first + use.count;
            if (use.first < reg::agpr) {
                figures.vgprs = std::max<int>(figures.vgprs, end - reg::vgpr);
            } else if (use.first < reg::sgpr) {
                figures.agprs = std::max<int>(figures.agprs, end - reg::agpr);
            } else if (use.first < reg::vcc) {
                figures.sgprs = std::max<int>(figures.sgprs, end - reg::sgpr);
            }
        }
    }
    return figures;
}

} // namespace

Record recordOf(const Listing& listing) {
    const ControlFlow flow(listing);
    Record record{.name = listing.name, .opcodes = opcodeSet(listing), .figures = figuresOf(listing, flow)};
    record.opcodeDigest = support::hexDigest(fmt::to_string(fmt::join(record.opcodes, " ")));
    record.codeDigest = fmt::format("{:016x}", codeDigest(listing, flow));
    record.undecodedWords = std::ranges::count_if(
        listing.instructions, [](const Instruction& instruction) { return instruction.opcode->name == undecodedWord; });
    std::ranges::transform(listing.followUps, std::back_inserter(record.followUps), recordOf);
    return record;
}

std::vector<std::string> Record::digests(std::string Record::* digest) const {
    std::vector<std::string> all{this->*digest};
    std::ranges::transform(followUps, std::back_inserter(all), digest);
    return all;
}

Record recordAssembly(std::string_view text) {
    return recordOf(readAssembly(text));
}

} // namespace kernelpin::record
