#include "harness/gemm/contract/convention.hpp"

#include "harness/gemm/contract/fields.hpp"
#include "harness/isa/statement.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <utility>

namespace kernelpin::gemm {
namespace {

using toolchain::Argument;
using toolchain::Kernel;

/// Of two with as many header words, the later is taken unless the kernel names the other's version.
constexpr std::array<Convention, 5> conventions{{
    {.headerWords = 4, .version = 2, .hasFlatGrid = true},                              // From September 2024.
    {.headerWords = 4, .version = 1, .hasFlatGrid = true},                              // From July 2024.
    {.headerWords = 3, .version = 1, .hasFlatGrid = false},                             // From June 2024.
    {.headerWords = 2, .version = 0, .hasFlatGrid = false},                             // From January 2024.
    {.headerWords = 0, .version = 0, .hasFlatGrid = false, .passesBothPointers = true}, // And hand-written since.
}};

bool isListed(std::span<const Slot> slots, Field field) {
    return std::ranges::count(slots, field, &Slot::field) != 0;
}

/// Until July 2024 the metadata listed the header after the sizes, though the host passed it first.
void moveHeaderToFront(std::vector<Slot>& slots) {
    if (isListed(slots, Field::GemmCount) && slots.front().field != Field::GemmCount) {
        std::ranges::stable_partition(slots, isOfWholeLaunch, &Slot::field);
        std::uint32_t offset = 0;
        for (Slot& slot : slots) {
            slot.offset = std::exchange(offset, offset + slot.size);
        }
    }
}

/// Nothing if an argument has another name than TensileLite's.
std::optional<std::vector<Slot>> namedSlots(const toolchain::Metadata& metadata) {
    std::vector<Slot> slots;
    for (const Argument& argument : metadata.arguments) {
        if (const auto field = fieldNamed(argument.name)) {
            slots.push_back({*field, argument.offset, argument.size});
        } else if (!argument.valueKind.starts_with("hidden_")) {
            return std::nullopt;
        }
    }
    moveHeaderToFront(slots);
    return slots.empty() ? std::nullopt : std::optional(slots);
}

Convention conventionOf(std::uint32_t headerWords, std::optional<int> version) {
    const auto* const found = std::ranges::find_if(conventions, [&](const Convention& convention) {
        return convention.headerWords == headerWords && convention.version == version.value_or(convention.version);
    });
    if (found == conventions.end()) {
        throw NotExecutable(fmt::format("no known host passes {} words before the sizes{}", headerWords,
                                        version ? fmt::format(" with KernArgsVersion {}", *version) : ""));
    }
    return *found;
}

/// Later hosts dropped some of Stream-K's words, and pass an unsplit kernel the arguments of a split one.
bool isOptional(const Contract& contract, Field field) {
    using enum Field;
    constexpr std::array dropped{TilesMagic,      TilesShift,    BatchTilesMagic,
                                 BatchTilesShift, AllIterations, ExtraIterations};
    if (field == Workspace || field == Flags) {
        return contract.streamK && contract.streamK->keepsTilesWhole;
    }
    if (field == RealD || field == Counters || field == SplitZero) {
        return !contract.splitsBy(SplitAlgorithm::SingleKernel);
    }
    return field == Seed || isBatchOffset(field) || (contract.streamK && std::ranges::count(dropped, field) != 0);
}

/// Why these are not the arguments of the problem type. Empty if they are.
std::string contradictionOf(const Contract& contract, std::span<const Slot> slots, std::span<const Field> needed) {
    constexpr std::uint32_t largestBlock = 4096;
    for (const Field field : needed) {
        if (!isListed(slots, field) && !isOptional(contract, field)) {
            return fmt::format("its problem type takes {}, but its metadata lists no such argument", nameOf(field));
        }
    }
    for (const Slot& slot : slots) {
        if (std::ranges::count(needed, slot.field) == 0 && !isOptional(contract, slot.field)) {
            return fmt::format("its metadata lists {} at offset {}, which its problem type does not take",
                               nameOf(slot.field), slot.offset);
        }
        if (slot.size != bytesOf(contract, slot.field) || slot.offset > largestBlock) {
            return fmt::format("its metadata gives {} {} bytes at offset {}, where it takes {}", nameOf(slot.field),
                               slot.size, slot.offset, bytesOf(contract, slot.field));
        }
    }
    return {};
}

void settleLayout(Contract& contract, const toolchain::Metadata& metadata) {
    Host& host = *contract.host;
    const std::optional<int> version = host.argumentVersion;
    const auto listed = namedSlots(metadata);
    std::uint32_t headerWords = version == 0 ? 2 : conventions.front().headerWords;
    headerWords = host.universalArguments.value_or(true) ? headerWords : 0;
    if (listed && !host.isHandWritten) {
        headerWords = std::ranges::find(*listed, Field::M, &Slot::field) - listed->begin();
    }
    contract.convention =
        conventionOf(headerWords, headerWords == conventions.front().headerWords ? version : std::nullopt);
    const std::vector<Field> needed = fieldsOf(contract, headerWords);
    host.slots = slotsOf(contract, needed);
    // The host never reads the metadata, so that of a hand-written kernel goes stale unnoticed.
    if (host.isHandWritten && !contract.streamK) {
        conventionOf(headerWords, version);
        return;
    }
    if (const std::string why = listed ? contradictionOf(contract, *listed, needed) : misfitOf(metadata, host.slots);
        !why.empty()) {
        throw NotExecutable("its arguments are in no layout that is known: " + why);
    }
    if (listed) {
        host.slots = *listed;
        if (contract.features.stochasticRounding && !isListed(host.slots, Field::Seed)) {
            const Slot last = host.slots.back();
            host.slots.push_back({Field::Seed, last.offset + last.size, bytesOf(contract, Field::Seed)});
        }
    }
}

/// The entry for groups replaces the address of the arguments by a pointer from among them.
bool takesPointerFrom(const Kernel& kernel, std::uint32_t word) {
    return word != 0 && std::ranges::any_of(kernel.listing, [&](const isa::ListedInstruction& each) {
               if (!each.text.starts_with("s_load_")) {
                   return false;
               }
               const isa::Statement load(each.text);
               return load.operands.size() == 3 && load.operands[0].text == "s[0:1]" &&
                      load.operands[1].text == "s[0:1]" && load.operands[2].integer == std::int64_t{word} * 4;
           });
}

/// The one that its name gives, or else any.
std::vector<std::uint32_t> compiledXccsOf(const Kernel& kernel) {
    std::vector<std::uint32_t> xccs{1, 2, 4, 8, 16, 32};
    const auto named = std::ranges::find_if(xccs, [&](std::uint32_t count) {
        return (kernel.name + '_').find(fmt::format("_WGMXCC{}_", count)) != std::string::npos;
    });
    return named == xccs.end() ? xccs : std::vector{*named};
}

/// On gfx12 a workgroup's number is in ttmp9. The kernels of 2024 take it from there only after their search for a
/// group's GEMM, which ends in their first `s_endpgm`, and their host gives them a grid of three dimensions.
bool dividesUpGrid(const Kernel& kernel) {
    const auto first = std::ranges::find_if(kernel.listing, [](const isa::ListedInstruction& each) {
        return each.text == "s_endpgm" || each.text.find("ttmp9") != std::string::npos;
    });
    return first != kernel.listing.end() && first->text != "s_endpgm";
}

} // namespace

std::string misfitOf(const toolchain::Metadata& metadata, std::span<const Slot> slots) {
    const std::uint32_t bytes = slots.back().offset + slots.back().size;
    for (const Argument& argument : metadata.arguments) {
        if (argument.offset >= bytes && !argument.valueKind.starts_with("hidden_")) {
            throw NotExecutable(fmt::format("the launcher has no value for its argument '{}' at offset {}",
                                            argument.name, argument.offset));
        }
    }
    if (metadata.kernargBytes < bytes) {
        return fmt::format(".kernarg_segment_size is {}, but its problem type takes {} bytes of arguments",
                           metadata.kernargBytes, bytes);
    }
    for (const Slot& slot : slots) {
        const auto listed = std::ranges::find(metadata.arguments, slot.offset, &Argument::offset);
        if (!metadata.arguments.empty() && (listed == metadata.arguments.end() || listed->size != slot.size)) {
            return fmt::format(".args has no argument of {} bytes at offset {}, where {} is passed", slot.size,
                               slot.offset, nameOf(slot.field));
        }
    }
    return {};
}

void adoptConvention(Contract& contract, const Kernel& kernel) {
    if (!contract.host) {
        return;
    }
    settleLayout(contract, *kernel.metadata);
    Host& host = *contract.host;
    const std::uint32_t headerWords = contract.convention.headerWords;
    contract.convention.passesBothPointers |= headerWords == 2 && takesPointerFrom(kernel, 4); // Until February 2024.
    const bool isUniversal =
        headerWords != 0 && (contract.convention.passesBothPointers || takesPointerFrom(kernel, headerWords));
    const bool isGfx12 = kernel.target.starts_with("gfx12");
    const bool knowsItsNumber = !isGfx12 || (isUniversal && dividesUpGrid(kernel));
    host.hasGroupedEntry = isUniversal && knowsItsNumber;
    contract.hasFlatGrid = contract.convention.hasFlatGrid && knowsItsNumber;

    // Before version 2 the XCC mapping is compiled in. Later Stream-K kernels have mappings of their own.
    const bool isAsGenerated = isUniversal && !host.isHandWritten && host.takesUsersMapping &&
                               (!contract.streamK || isListed(host.slots, Field::TilesMagic));
    const bool hasOwnXcc = kernel.name.find("_WGMXCC") != std::string::npos ||
                           std::ranges::any_of(contract.orderings, [](const Ordering& each) { return each.xcc > 1; });
    if (isAsGenerated && headerWords < 4) {
        host.compiledXccs = compiledXccsOf(kernel);
    }
    contract.mapsXcc = isAsGenerated && contract.convention.version == 2 && contract.hasFlatGrid;
    contract.promises.workOrder = isAsGenerated && headerWords == 4 && (contract.convention.version == 2 || !hasOwnXcc);
}

} // namespace kernelpin::gemm
