#pragma once

#include "harness/emulator/code/model.hpp"
#include "harness/emulator/device_memory.hpp"
#include "harness/emulator/finding.hpp"
#include "harness/emulator/policy.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace kernelpin::emulator {

/// How the workgroups of a dispatch share the emulator. In each, one that polls memory gives way to those yet to start.
enum class Interleaving {
    InOrder,     ///< One after another, from the first of the grid.
    Reversed,    ///< From the last.
    Alternating, ///< From each end in turn. Eight at a time take turns of a few instructions.
};

struct Dispatch {
    std::array<std::uint32_t, 3> workgroups{1, 1, 1};
    std::array<std::uint32_t, 3> workgroupSize{64, 1, 1};
    std::array<std::uint32_t, 3> cluster{1, 1, 1}; ///< The workgroups of a cluster, on gfx1250.
    std::uint32_t dynamicLdsBytes = 0;             ///< They follow those that the descriptor declares.
    std::uint32_t stackBytes =
        16384; ///< What each lane of a kernel with a dynamic stack gets beyond its fixed scratch.
    // The caller maps and fills these. A kernel that asks for a packet or a queue at 0 gets an undefined pointer.
    std::uint64_t kernargAddress = 0;
    std::uint64_t packetAddress = 0; ///< Of the AQL dispatch packet.
    std::uint64_t queueAddress = 0;
    /// With kernarg preload: true starts 256 bytes in with the arguments in SGPRs, as new firmware does; false starts
    /// at the entry with those SGPRs undefined, as old firmware does.
    bool firmwarePreloads = true;
    std::uint64_t stepLimit = 200'000'000; ///< Instructions, summed over all waves.
    bool stopAtFirstFinding = false;       ///< For callers that need only a verdict.
    Policy policy;
    Interleaving interleaving = Interleaving::InOrder;
    std::vector<std::uint64_t> only; ///< The places in the grid of the only workgroups to run. Empty: all.
};

/// Where a workgroup first met a region: the first lane in range of its first vector load or store there.
struct FirstAccess {
    std::uint64_t workgroup = 0; ///< Its place in the grid, counting x fastest.
    std::uint64_t address = 0;

    bool operator==(const FirstAccess&) const = default;
};

struct Outcome {
    std::vector<Finding> findings;      ///< One for each cause, in order of first occurrence.
    std::vector<std::uint8_t> executed; ///< For each entry of the listing, whether any wave ran it.
    std::uint64_t steps = 0;
    bool completed = false;                 ///< Every wave reached s_endpgm. False only with a finding that says why.
    std::vector<FirstAccess> firstAccesses; ///< They show the order in which a kernel walks its tiles.

    bool passed() const { return findings.empty(); }
};

/// An instruction that no wave could run.
struct Gap {
    InstructionIndex instruction = 0;
    std::string message;
};

struct DecodedKernel;

/// A kernel, parsed once. It is immutable: any number of threads may run it, each on its own memory.
class Program {
public:
    /// Accepts any listing. What is not modelled becomes a finding when a wave reaches it.
    explicit Program(KernelImage image);

    const KernelImage& image() const;
    const Code& code() const;
    /// Whether the descriptor asks for kernarg preload, so that there are two entry points to try.
    bool preloadsKernargs() const;
    /// The instructions that are not modelled, whether or not a wave can reach them.
    const std::vector<Gap>& gaps() const;

    /// Runs every workgroup with every check on. The outcome is the same on every run.
    Outcome run(const Dispatch& dispatch, DeviceMemory& memory) const;

private:
    std::shared_ptr<const DecodedKernel> kernel_;
};

/// Whether the emulator has an opcode, spelt as llvm-objdump spells it for the target.
bool hasOpcode(Target target, std::string_view mnemonic);

} // namespace kernelpin::emulator
