#pragma once

#include "generator/config/fork.hpp"
#include "generator/config/problem_type.hpp"
#include "generator/config/value.hpp"
#include "generator/target/target.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::config {

struct ProblemSize {
    std::int64_t m = 0;
    std::int64_t n = 0;
    std::int64_t batch = 1;
    std::int64_t k = 0;

    bool operator==(const ProblemSize&) const = default;
};

struct SizeGroup {
    Fork fork;
    std::vector<ProblemSize> sizes; ///< What TensileLite would benchmark. No kernel depends on them.
    /// The targets on which `ExpectRejection`, here or under `TestParameters`, says that no candidate gives a kernel.
    std::vector<std::string> rejectingTargets;

    bool operator==(const SizeGroup&) const = default;
};

/// An entry of `BenchmarkProblems`.
struct Problem {
    Settings type;
    std::vector<SizeGroup> groups;

    bool operator==(const Problem&) const = default;
};

/// A TensileLite config file.
struct Config {
    std::vector<std::string> marks; ///< Of `TestParameters`.
    Settings globals;               ///< Those of `GlobalParameters` that can change code.
    std::vector<Problem> problems;
    bool isForWave64Only = false; ///< It has no cases on the other targets.

    bool operator==(const Config&) const = default;
};

/// Applies TensileLite's defaults and fix-ups. The target matters because `MaxLDS` and the 8-bit float types are
/// built only where they say what it has.
ProblemType problemType(const Config& config, const Problem& problem, const target::Target& target);

} // namespace kernelpin::config
