#include "harness/verify/launcher.hpp"

#include "harness/verify/arguments.hpp"
#include "harness/verify/device_problem.hpp"
#include "harness/verify/work_order.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace kernelpin::verify {
namespace {

constexpr std::uint32_t maxWorkgroupSize = 1024;
constexpr std::uint32_t smallestWave = 32;
constexpr std::uint64_t preloadEntryOffset = 256;

/// A runtime sizes the workgroup, LDS and argument block from the metadata, so it must tell the truth.
void checkResources(const toolchain::Kernel& kernel) {
    const toolchain::Metadata& metadata = *kernel.metadata;
    if (metadata.maxWorkgroupSize == 0 || metadata.maxWorkgroupSize > maxWorkgroupSize) {
        throw BadMetadata(fmt::format(".max_flat_workgroup_size is {} but must be from 1 to {}",
                                      metadata.maxWorkgroupSize, maxWorkgroupSize));
    }
    std::uint32_t ldsBytes = 0; // The descriptor's first field.
    std::memcpy(&ldsBytes, kernel.descriptor.data(), sizeof ldsBytes);
    if (metadata.ldsBytes != ldsBytes) {
        throw BadMetadata(
            fmt::format("the metadata declares {} bytes of LDS, but the descriptor {}", metadata.ldsBytes, ldsBytes));
    }
}

void checkArguments(const toolchain::Metadata& metadata, const Contract& contract) {
    const ArgumentBlock block = packArguments(contract, Launch{.size = {1, 1, 1, 1}}, {}, {});
    for (const toolchain::Argument& argument : metadata.arguments) {
        if (argument.offset >= block.bytes.size() && !argument.valueKind.starts_with("hidden_")) {
            throw NotExecutable(fmt::format("the launcher has no value for its argument '{}' at offset {}",
                                            argument.name, argument.offset));
        }
    }
    if (metadata.kernargBytes < block.bytes.size()) {
        throw BadMetadata(fmt::format(".kernarg_segment_size is {}, but its problem type takes {} bytes of arguments",
                                      metadata.kernargBytes, block.bytes.size()));
    }
    for (const ArgumentBlock::Field& field : block.fields) {
        const auto listed = std::ranges::find(metadata.arguments, field.offset, &toolchain::Argument::offset);
        if (!metadata.arguments.empty() && (listed == metadata.arguments.end() || listed->size != field.size)) {
            throw BadMetadata(fmt::format(".args has no argument of {} bytes at offset {}, where {} is passed",
                                          field.size, field.offset, field.name));
        }
    }
}

/// Far above what a GEMM needs, yet low enough that an endless loop is soon given up.
std::uint64_t stepLimitOf(const emulator::Dispatch& dispatch, std::size_t instructions, std::uint64_t trips) {
    constexpr std::uint64_t sparePasses = 16;
    constexpr std::uint64_t spareSteps = 50'000;
    const std::uint64_t waves = std::uint64_t{dispatch.workgroups[0]} * (dispatch.workgroupSize[0] / smallestWave + 1);
    return waves * (instructions * (trips + sparePasses) + spareSteps);
}

Blame blameOf(const emulator::Site& site) {
    return {.address = site.address, .line = site.sourceLine, .text = site.text};
}

void copyPlace(const emulator::Finding& from, Finding& to) {
    to.instructions.push_back(blameOf(from.site));
    if (from.other) {
        to.instructions.push_back(blameOf(*from.other));
    }
    to.workgroup = from.workgroup;
    to.wave = from.wave;
    to.lane = from.lane;
}

} // namespace

Launcher::Launcher(const toolchain::Kernel& kernel, const Contract& contract)
    : contract_(contract), metadata_(kernel.metadata.value()), program_(kernel.image().value()) {
    checkResources(kernel);
    checkArguments(metadata_, contract);
}

LaunchOutcome Launcher::run(const Launch& launch, bool stopAtFirstFinding) const {
    const DeviceProblem problem(contract_, launch);
    emulator::Dispatch dispatch{.workgroups = {workgroupCount(contract_, launch.size), 1, 1},
                                .workgroupSize = {metadata_.maxWorkgroupSize, 1, 1},
                                .kernargAddress = problem.placement().arguments,
                                .firmwarePreloads = launch.firmwarePreloads,
                                .stopAtFirstFinding = stopAtFirstFinding,
                                .requiresAlignedLds = contract_.strict};
    dispatch.stepLimit = stepLimitOf(dispatch, program_.image().listing.size(), launch.size.k / contract_.k.tile);
    emulator::DeviceMemory memory = problem.upload();
    emulator::Outcome run = program_.run(dispatch, memory);

    LaunchOutcome outcome{.executed = std::move(run.executed)};
    for (const emulator::Finding& found : run.findings) {
        outcome.findings.push_back(
            {.kind = std::string(nameOf(found.kind)), .message = found.message, .count = found.count});
        copyPlace(found, outcome.findings.back());
    }
    if (run.completed && (run.passed() || !stopAtFirstFinding)) {
        for (Mismatch& mismatch : problem.compare(memory)) {
            if (mismatch.finding.kind == wrongResult && !stopAtFirstFinding) {
                // Run again with the element locked: the emulator then names the store that writes it.
                memory = problem.upload(mismatch.first);
                for (const emulator::Finding& found : program_.run(dispatch, memory).findings) {
                    const auto isSame = [&](const emulator::Finding& earlier) {
                        return earlier.kind == found.kind && earlier.site.index == found.site.index;
                    };
                    if (found.kind == emulator::FindingKind::OutOfBounds &&
                        std::ranges::none_of(run.findings, isSame)) {
                        copyPlace(found, mismatch.finding);
                        break;
                    }
                }
            }
            outcome.findings.push_back(std::move(mismatch.finding));
        }
    }
    if (contract_.strict && outcome.findings.empty()) {
        if (auto disorder = checkWorkOrder(contract_, launch, problem.placement(), run)) {
            outcome.findings.push_back(std::move(*disorder));
        }
    }
    for (Finding& finding : outcome.findings) {
        finding.launch = launch.name;
        finding.inputs = problem.describe();
    }
    return outcome;
}

bool Launcher::isPadding(std::size_t index) const {
    const emulator::KernelImage& image = program_.image();
    if (!program_.preloadsKernargs()) {
        return false;
    }
    for (; index < image.listing.size() && image.listing[index].text == "s_nop 0"; ++index) {
        if (image.listing[index].address + image.listing[index].size == image.entry + preloadEntryOffset) {
            return true;
        }
    }
    return false;
}

} // namespace kernelpin::verify
