#pragma once

#include "harness/record/listing.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::record {

/// Reads one instruction, and appends the registers that it touches to `uses`. Any text gives a result: what is not
/// understood goes into the shape as it stands.
Instruction parseInstruction(std::string_view text, bool isGfx9, std::vector<RegisterUse>& uses);

} // namespace kernelpin::record
