#pragma once

#include "generator/kernel/argument_layout.hpp"
#include "generator/passes/passes.hpp"
#include "generator/solution/solution.hpp"

#include <string>

// The text of a `.s` file around a finished program.
namespace kernelpin::assembly {

struct FinishedKernel {
    const solution::Solution solution;
    std::string name;
    std::vector<kernel::ArgumentSlot> arguments;
    ir::Program program;
    passes::RegisterCounts registers;
};

/// Accumulation registers follow the ordinary ones in one file, from a multiple of four.
inline int accumulatorOffset(const passes::RegisterCounts& registers) {
    return (registers.vector + 3) / 4 * 4;
}

/// What a wave takes of that file.
inline int allocatedVectorRegisters(const passes::RegisterCounts& registers) {
    return accumulatorOffset(registers) + registers.accumulator;
}

/// A file has these parts in this order. The second to the fourth come for each kernel, and only the last kernel needs
/// the padding. Each kernel of a file needs a label prefix of its own.
std::string headerText(const target::Target& target);
std::string instructionsText(const FinishedKernel& kernel, std::string_view labelPrefix);
std::string_view paddingText(const target::Target& target);
std::string descriptorText(const FinishedKernel& kernel);

/// The metadata block follows, with an item for each kernel. The main kernel's comes last, and ends with its launches.
constexpr std::string_view metadataOpening = "\n.amdgpu_metadata\n---\namdhsa.version: [1, 2]\namdhsa.kernels:\n";
constexpr std::string_view metadataClosing = "...\n.end_amdgpu_metadata\n";
std::string helperMetadataText(const FinishedKernel& helper);
std::string metadataText(const FinishedKernel& kernel, std::span<const std::string> helpers);
std::string launchesText(std::span<const solution::LaunchValues> launches);

} // namespace kernelpin::assembly
