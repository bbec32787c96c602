#pragma once

#include "harness/isa/target.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::isa {

/// One instruction, as llvm-objdump decoded it.
struct ListedInstruction {
    std::uint64_t address = 0;
    std::uint32_t size = 0;
    std::string text;             ///< Mnemonic and operands. Branch operands are numbers, not symbols.
    std::uint32_t sourceLine = 0; ///< In the assembly. 0 when unknown.
    std::string origin;           ///< "FILE:LINE" of the source that a compiler made it from. Empty when unknown.
};

/// Where a file's address 0 lies on the device: far from null, and from every buffer. Listings and findings have the
/// file's addresses.
constexpr std::uint64_t loadAddress = 0x7E00'0000'0000;

/// Bytes of a section that a symbol names.
struct Variable {
    std::string symbol;
    std::uint64_t address = 0; ///< In the file.
    std::uint64_t size = 0;
};

/// A section of a kernel's file, as the loader leaves it in memory.
struct LoadedSection {
    std::string name;
    std::uint64_t address = 0; ///< In the file.
    std::uint64_t size = 0;
    std::string bytes; ///< With its pointers relocated to `loadAddress`. The rest of the section is zeros.
    bool isWritable = false;
    std::vector<Variable> variables;
};

/// All that the checks know of a kernel.
struct KernelImage {
    Target target = Target::Gfx942;
    std::vector<ListedInstruction> listing; ///< In address order: the kernel and whatever it calls.
    std::uint64_t entry = 0;                ///< The address of the kernel's first instruction.
    std::array<std::uint8_t, 64> descriptor{};
    bool mayHaveXnack = true; ///< Its target does not say `xnack-`, so it may run where a page fault replays accesses.
    std::vector<std::uint64_t> pointedAt; ///< Code that a pointer from memory may lead to.
    /// The constants, variables and pointers that it can address. The kernels of a file share them.
    std::vector<std::shared_ptr<const LoadedSection>> data;
    std::uint32_t dynamicLdsBytes = 0; ///< What its side file says that each launch adds to the descriptor's LDS.
};

} // namespace kernelpin::isa
