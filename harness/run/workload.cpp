#include "harness/run/workload.hpp"

#include "harness/emulator/loaded_data.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

namespace kernelpin::run {
namespace {

using emulator::FindingKind;

/// hsa_kernel_dispatch_packet_t, of the HSA runtime's specification.
struct DispatchPacket {
    std::uint16_t header = 0x1502; ///< A kernel dispatch, with the barrier bit and fences of system scope.
    std::uint16_t dimensions = 3;
    std::array<std::uint16_t, 4> workgroupSize{};
    std::array<std::uint32_t, 3> workItems{};
    std::uint32_t scratchBytes = 0;
    std::uint32_t ldsBytes = 0;
    std::uint64_t kernelObject = 0;
    std::uint64_t kernargAddress = 0;
    std::uint64_t reserved = 0;
    std::uint64_t completionSignal = 0;
};
static_assert(sizeof(DispatchPacket) == 64);

constexpr std::uint64_t queueBytes = 256;
constexpr std::uint64_t runtimeSpacing = 1 << 16;

/// Only the regions that the kernel asks for are made, since every region costs each search of memory a step.
void addRuntimeMemory(const isa::KernelImage& image, std::size_t step, emulator::Dispatch& dispatch,
                      emulator::DeviceMemory& memory) {
    emulator::mapData(image, memory);
    const isa::Descriptor descriptor = isa::readDescriptor(image.target, image.descriptor);
    const std::uint64_t address = runtimeAddress + 2 * step * runtimeSpacing;
    if (descriptor.packetPointerSgpr) {
        DispatchPacket packet{.scratchBytes = descriptor.scratchBytes,
                              .ldsBytes = descriptor.ldsBytes + dispatch.dynamicLdsBytes,
                              .kernargAddress = dispatch.kernargAddress};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            packet.workgroupSize[axis] = dispatch.workgroupSize[axis];
            packet.workItems[axis] = dispatch.workgroups[axis] * dispatch.workgroupSize[axis];
        }
        dispatch.packetAddress = address;
        memory.map("the dispatch packet", address, sizeof packet, emulator::Access::ReadOnly);
        memory.write(address, std::as_bytes(std::span(&packet, 1)));
    }
    if (descriptor.queuePointerSgpr) {
        // Since gfx9 a kernel has the apertures in registers, and nothing else of the queue is its business.
        dispatch.queueAddress = address + runtimeSpacing;
        memory.map("the queue", dispatch.queueAddress, queueBytes, emulator::Access::ReadOnly);
    }
}

Blame blameOf(const emulator::Site& site) {
    return {.address = site.address, .line = site.sourceLine, .text = site.text};
}

Finding findingOf(emulator::Finding found) {
    Finding finding{.kind = std::string(nameOf(found.kind)),
                    .message = std::move(found.message),
                    .instructions = {blameOf(found.site)},
                    .workgroup = found.workgroup,
                    .wave = found.wave,
                    .lane = found.lane,
                    .count = found.count};
    if (found.other) {
        finding.instructions.push_back(blameOf(*found.other));
    }
    return finding;
}

} // namespace

void mapArgumentBlock(emulator::DeviceMemory& memory, std::uint64_t address, std::uint64_t bytes) {
    constexpr std::uint64_t lineBytes = 64;
    memory.map("the arguments", address, (bytes + lineBytes - 1) / lineBytes * lineBytes, emulator::Access::ReadOnly);
}

Execution execute(std::span<const emulator::Program> programs, Workload workload, bool stopAtFirstFinding) {
    Execution execution{std::move(workload.memory), std::vector<emulator::Outcome>(programs.size())};
    for (std::size_t index = 0; index < workload.steps.size() && execution.completed; ++index) {
        if (const HostStep* onHost = std::get_if<HostStep>(&workload.steps[index])) {
            (*onHost)(execution.memory);
            continue;
        }
        auto& [kernel, dispatch, onlyBegins] = std::get<KernelStep>(workload.steps[index]);
        dispatch.stopAtFirstFinding = stopAtFirstFinding;
        addRuntimeMemory(programs[kernel].image(), index, dispatch, execution.memory);
        emulator::Outcome& outcome = execution.outcomes[kernel] = programs[kernel].run(dispatch, execution.memory);
        const bool isCutShort = onlyBegins && outcome.steps >= dispatch.stepLimit;
        for (emulator::Finding& found : std::exchange(outcome.findings, {})) {
            if (!isCutShort || found.kind != FindingKind::NoProgress) {
                execution.findings.push_back(findingOf(std::move(found)));
            }
        }
        execution.completed = outcome.completed && (!stopAtFirstFinding || execution.findings.empty());
    }
    return execution;
}

void blameStore(std::span<const emulator::Program> programs, Workload locked, const Execution& original,
                Finding& finding) {
    const std::vector<Finding> findings = execute(programs, std::move(locked)).findings;
    // Of several kernels that store it, the last has the last word.
    for (const Finding& found : std::views::reverse(findings)) {
        const auto isSame = [&](const Finding& earlier) {
            return earlier.kind == found.kind &&
                   earlier.instructions.front().address == found.instructions.front().address;
        };
        if (found.kind == nameOf(FindingKind::OutOfBounds) && std::ranges::none_of(original.findings, isSame)) {
            finding.instructions = found.instructions;
            finding.workgroup = found.workgroup;
            finding.wave = found.wave;
            finding.lane = found.lane;
            return;
        }
    }
}

} // namespace kernelpin::run
