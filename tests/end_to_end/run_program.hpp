#pragma once

#include "harness/cli/program.hpp"

#include <sstream>

namespace kernelpin::cli {

struct ProgramRun {
    ExitStatus status;
    std::string out;
    std::string err;
};

/// Runs `kernelpin` in this process.
inline ProgramRun runProgram(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const ExitStatus status = run(arguments, {out, err});
    return {status, out.str(), err.str()};
}

} // namespace kernelpin::cli
