#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace kernelpin::record {

struct Listing;

/// A line of a side-by-side diff. A side is empty where it has no instruction.
struct DiffRow {
    enum class Kind { Context, Changed, Gap };

    Kind kind = Kind::Context;
    std::string before; ///< In a gap, where the next rows stand: "instruction 412, in the main loop".
    std::string after;
};

struct InstructionDiff {
    std::vector<DiffRow> rows;
    std::size_t omittedChanges = 0;   ///< Changed rows past the limit.
    std::vector<std::string> opcodes; ///< Of all changed rows, sorted.
};

/// Two instructions are the same if they differ only in register numbers and labels, and read the results of the same
/// instructions. The rows show the text as it really is.
InstructionDiff diffInstructions(const Listing& before, const Listing& after, std::size_t maxRows);

} // namespace kernelpin::record
