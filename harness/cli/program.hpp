#pragma once

#include <istream>
#include <ostream>
#include <string>
#include <vector>

namespace kernelpin::cli {

enum class ExitStatus { Success = 0, Findings = 1, BadInput = 2 };

class ProgressBar;

struct Console {
    std::ostream& out; ///< Results.
    std::ostream& err; ///< Errors, warnings and progress.
    bool isTerminal = false;
    std::istream* keyboard = nullptr;      ///< Standard input, if someone is there to answer.
    std::string programName = "kernelpin"; ///< As it was typed, for the commands that reports suggest.
    ProgressBar* bar = nullptr;            ///< `run` sets it, on a terminal.
};

/// Runs `kernelpin` with these arguments, which leave out the program's name.
ExitStatus run(const std::vector<std::string>& arguments, const Console& console);

} // namespace kernelpin::cli
