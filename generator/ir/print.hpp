#pragma once

#include "generator/ir/program.hpp"

#include <string>

namespace kernelpin::ir {

/// The instructions in LLVM's syntax, one to a line. The prefix tells apart the labels of programs in one file.
std::string print(const Program& program, std::string_view labelPrefix = "");

} // namespace kernelpin::ir
