#include "harness/analysis/declarations.hpp"

#include "harness/rules/resources.hpp"

#include <fmt/core.h>
#include <set>

namespace kernelpin::analysis {
namespace {

using rules::FindingKind;

void checkMetadata(const Descriptor& descriptor, const toolchain::Metadata& metadata, std::vector<Finding>& findings) {
    const auto require = [&](bool holds, std::string_view what, std::uint32_t described, std::uint32_t declared) {
        if (!holds) {
            findings.push_back({FindingKind::BadMetadata, fmt::format("the metadata gives {} {}, and the descriptor {}",
                                                                      described, what, declared)});
        }
    };
    require(metadata.ldsBytes == descriptor.ldsBytes, "bytes of LDS", metadata.ldsBytes, descriptor.ldsBytes);
    require(metadata.scratchBytes == descriptor.scratchBytes, "bytes of scratch", metadata.scratchBytes,
            descriptor.scratchBytes);
    require(metadata.kernargBytes == descriptor.kernargBytes || descriptor.kernargBytes == 0, "bytes of arguments",
            metadata.kernargBytes, descriptor.kernargBytes);
    require(metadata.wavefrontSize == descriptor.lanes, "lanes to a wave", metadata.wavefrontSize, descriptor.lanes);
    require(metadata.vgprCount <= descriptor.vectorRegisters() || descriptor.hasDynamicVgprs, "vector registers",
            metadata.vgprCount, descriptor.vectorRegisters());
    if (metadata.requiredWorkgroupSize > metadata.maxWorkgroupSize) {
        findings.push_back(
            {FindingKind::BadMetadata, fmt::format("the metadata requires {} threads, and allows {}",
                                                   metadata.requiredWorkgroupSize, metadata.maxWorkgroupSize)});
    }
    for (const toolchain::Argument& argument : metadata.arguments) {
        if (const std::uint64_t end = std::uint64_t{argument.offset} + argument.size; end > metadata.kernargBytes) {
            findings.push_back({FindingKind::BadMetadata,
                                fmt::format("an argument ends at byte {}, and the metadata gives {} bytes of arguments",
                                            end, metadata.kernargBytes)});
            break;
        }
    }
}

std::optional<std::string> scratchExcessOf(const Instruction& access, const Descriptor& descriptor) {
    if (!descriptor.hasScratch || (descriptor.scratchBytes == 0 && !descriptor.hasDynamicStack)) {
        return "scratch is used, and the descriptor declares none";
    }
    // With only its data and EXEC for registers, its offset is its whole address.
    if (access.useCount != 2 || descriptor.hasDynamicStack || access.is(trait::loadsToLds)) {
        return std::nullopt;
    }
    const std::int64_t last =
        Statement(access.text).numberOf("offset").value_or(0) + 4 * (access.uses()[0].range.count - 1);
    if (last < descriptor.scratchBytes) {
        return std::nullopt;
    }
    return fmt::format("scratch byte {} is beyond the {} that the descriptor declares", last, descriptor.scratchBytes);
}

} // namespace

void checkDeclarations(const KernelImage& image, const Code& code, const Descriptor& descriptor,
                       const std::optional<toolchain::Metadata>& metadata, std::vector<Finding>& findings) {
    const std::optional<InstructionIndex> entry = code.indexAt(code.entry);
    const std::uint64_t threads = !metadata                              ? 1
                                  : metadata->requiredWorkgroupSize != 0 ? metadata->requiredWorkgroupSize
                                                                         : metadata->maxWorkgroupSize;
    for (std::string& obstacle : rules::obstaclesToLaunch(image.target, descriptor, threads)) {
        findings.push_back({FindingKind::ResourceLimit, std::move(obstacle), entry});
    }
    const std::uint64_t ldsBytes = std::uint64_t{descriptor.ldsBytes} + image.dynamicLdsBytes;
    if (const TargetFacts& facts = factsOf(image.target);
        ldsBytes > facts.ldsBytes && descriptor.ldsBytes <= facts.ldsBytes) {
        findings.push_back({FindingKind::ResourceLimit,
                            fmt::format("with its side file the kernel asks for {} bytes of LDS, and {} has {}",
                                        ldsBytes, facts.name, facts.ldsBytes),
                            entry});
    }
    for (const std::optional<std::uint32_t> start : {std::optional(code.entry), code.preloadEntry}) {
        if (start && !code.indexAt(start)) {
            findings.push_back({FindingKind::OutOfBounds, fmt::format("no instruction starts at the entry point {:#x}",
                                                                      image.entry + *start - code.entry)});
        }
    }
    if (image.entry % entryAlignment != 0) {
        findings.push_back(
            {FindingKind::Misaligned,
             fmt::format("the entry is not aligned to {} bytes, so a wave starts before it", entryAlignment), entry});
    }
    if (metadata) {
        checkMetadata(descriptor, *metadata, findings);
    }
}

void checkUses(Paths& paths, const Descriptor& descriptor, std::vector<Finding>& findings) {
    const std::vector<Instruction>& instructions = paths.code().instructions;
    const rules::RegisterBudget registers(paths.code(), descriptor);
    std::set<std::string> causes;
    for (InstructionIndex index = 0; index < instructions.size(); ++index) {
        std::optional<std::string> excess = registers.excessOf(instructions[index]);
        if (!excess && instructions[index].is(trait::scratch)) {
            excess = scratchExcessOf(instructions[index], descriptor);
        }
        if (!excess || paths.isOpaque(index) || !paths.canReach(index)) {
            continue;
        }
        std::string cause = *excess;
        std::erase_if(cause, [](char c) { return c >= '0' && c <= '9'; });
        if (causes.insert(std::move(cause)).second) {
            findings.push_back({FindingKind::ResourceLimit, std::move(*excess), index});
        }
    }
}

} // namespace kernelpin::analysis
