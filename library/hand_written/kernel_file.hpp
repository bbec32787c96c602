#pragma once

#include "generator/config/parameters.hpp"
#include "generator/config/value.hpp"
#include "generator/solution/settled.hpp"

#include <optional>
#include <string>

namespace kernelpin::library {

/// What the file of a hand-written kernel says of itself.
struct KernelFile {
    std::string text; ///< Without carriage returns, which LLVM refuses in metadata.
    std::string name;
    std::string target;
    std::optional<config::Settings> problem;
    config::Parameters parameters; ///< The solution's, with those of the file in their place.
    solution::ArgumentSupport arguments;
};

/// Throws ConfigError.
KernelFile readKernelFile(std::string text, const config::Parameters& ofSolution);

} // namespace kernelpin::library
