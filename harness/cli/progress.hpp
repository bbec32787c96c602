#pragma once

#include "harness/cli/program.hpp"

#include <cstddef>
#include <functional>
#include <string>

namespace kernelpin::cli {

/// A callback that keeps a bar and "generating 40/200" on the terminal's last line, and clears it at the end.
/// It is empty when the run is quiet or standard error is no terminal.
std::function<void(std::size_t done, std::size_t total)> progressLine(const Console& console, std::string activity,
                                                                      bool isQuiet);

} // namespace kernelpin::cli
