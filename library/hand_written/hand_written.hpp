// A solution may name a hand-written kernel. Its file is NAME.s, whose metadata has a map `custom.config` of parameters
// that override the solution's.
#pragma once

#include "generator/generate.hpp"

#include <filesystem>
#include <functional>

namespace kernelpin::library {

using Generator = std::function<Outcome(const config::ProblemType&, const config::Parameters&, const target::Target&)>;

/// A generator that takes hand-written kernels from the folder, and leaves the other candidates to `others`.
Generator withHandWritten(std::filesystem::path folder, Generator others);

} // namespace kernelpin::library
