#pragma once

#include "harness/toolchain/code_object.hpp"

#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

using Listing = std::vector<isa::ListedInstruction>;

/// The instructions in what `llvm-objdump -d` printed for one file, in address order.
Listing parseDisassembly(std::string_view text);

/// Sets each instruction's line from what `llvm-dwarfdump --debug-line` printed for the same file.
void addSourceLines(Listing& listing, std::string_view lineTable);

/// The same for a compiler's code object, whose table gives each instruction's origin.
void addOriginsFromTable(Listing& listing, std::string_view lineTable);

} // namespace kernelpin::toolchain
