#pragma once

#include "harness/isa/code.hpp"
#include "harness/record/setup.hpp"
#include "harness/toolchain/kernel.hpp"

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::record {

using namespace isa;

/// One kernel, in the same form whether it came from text or from a code object. Addresses count from its entry, and
/// the text of a branch has no label.
struct Listing : Code {
    std::string name;
    std::string target;
    Setup setup;
    unsigned threads = 0; ///< The most in a workgroup.
    std::uint32_t dynamicLdsBytes = 0;
    Interface interface;
    std::vector<std::uint64_t> shapes; ///< For each instruction: see `shapeOf`.
    std::vector<Listing> followUps;    ///< The later kernels of the same generated file.

    explicit Listing(std::string_view targetName = "");

    /// Parses a line of plain LLVM syntax and adds it. With no `size`, the size is worked out from the operands.
    Instruction& append(std::string_view text, std::uint32_t address, std::optional<std::uint32_t> size);
    /// Gives VGPRs their banks, and drops the NOPs and filler that no path reaches. Call it once every branch has its
    /// target.
    void finish();

    /// For each instruction, its number among the branch targets from 1, or 0 if no branch goes there.
    std::vector<unsigned> labelNumbers() const;
    /// An instruction's text, with a branch's label made from `labelNumbers`.
    std::string textOf(const Instruction& instruction, std::span<const unsigned> labels) const;
};

/// Reads a kernel and its follow-ups as our generator or `writeAssembly` prints them: no macros, symbols or
/// expressions. It needs no LLVM.
Listing readAssembly(std::string_view text);

Listing listingOf(const toolchain::Kernel& kernel);

/// The instructions and settings as text that `readAssembly` takes back.
std::string writeAssembly(const Listing& listing);

} // namespace kernelpin::record
