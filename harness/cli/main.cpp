#include "harness/cli/program.hpp"
#include "harness/support/leftovers.hpp"

#include <cstdlib>
#include <iostream>
#include <string_view>
#include <unistd.h>

namespace {

/// Not on a terminal that cannot erase a line, nor from the background, where the last line is the shell's.
bool canDrawOnStandardError() {
    const char* const terminal = std::getenv("TERM");
    return tcgetpgrp(STDERR_FILENO) == getpgrp() && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

} // namespace

int main(int argc, char** argv) {
    kernelpin::support::cleanUpOnSignals();
    const kernelpin::cli::Console console{std::cout, std::cerr, canDrawOnStandardError(),
                                          isatty(STDIN_FILENO) != 0 ? &std::cin : nullptr, argv[0]};
    return static_cast<int>(kernelpin::cli::run({argv + 1, argv + argc}, console));
}
