#pragma once

#include "generator/ir/program.hpp"

#include <string>

namespace kernelpin::ir {

/// The instructions in LLVM's syntax, one to a line.
std::string print(const Program& program);

} // namespace kernelpin::ir
