#pragma once

#include "harness/isa/instruction.hpp"

#include <cstdint>
#include <optional>
#include <string_view>

namespace kernelpin::record {

/// What a line of plain LLVM syntax says, wherever it stands.
struct ParsedLine {
    isa::Instruction instruction; ///< With its text, less a branch's label.
    std::uint32_t size = 0;
    std::uint64_t shape = 0; ///< See `shapeOf`.
};

/// With no `size`, the size is worked out from the operands. The result is valid until the thread's next call.
const ParsedLine& parsedLine(std::string_view text, isa::Generation generation, std::optional<std::uint32_t> size);

} // namespace kernelpin::record
