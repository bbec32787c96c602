#pragma once

#include "harness/record/listing.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::record {

struct Dialect {
    Generation generation = Generation::Gfx9;
    bool isSource = false; ///< The text is for the assembler, and not from the disassembler.
};

/// Reads one instruction, and appends the registers that it touches to `uses`. Any text gives a result: what is not
/// understood goes into the shape as it stands.
Instruction parseInstruction(std::string_view text, Dialect dialect, std::vector<RegisterUse>& uses);

} // namespace kernelpin::record
