#pragma once

#include <ostream>
#include <string>
#include <vector>

namespace kernelpin::cli {

enum class ExitStatus { Success = 0, Findings = 1, BadInput = 2 };

struct Console {
    std::ostream& out; ///< Results.
    std::ostream& err; ///< Errors, warnings and progress.
    bool isTerminal = false;
};

/// Runs `kernelpin` with these arguments, which leave out the program's name.
ExitStatus run(const std::vector<std::string>& arguments, const Console& console);

} // namespace kernelpin::cli
