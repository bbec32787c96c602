#pragma once

#include "library/compose/predicate.hpp"

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

struct BenchCall {
    Query query;
    std::optional<int> solutionIndex;
    std::vector<std::string> unusedOptions; ///< They bear on measuring, and not on the choice of a solution.
};

/// Reads the arguments of hipblaslt-bench, with its defaults. An argument may be a whole line, with the program's name
/// and whatever comes before that. A later option wins. `hardware` goes into the query. Throws InputError.
BenchCall readBenchLine(std::span<const std::string> arguments, const Hardware& hardware);

/// The arguments of hipblaslt-bench that ask for a problem type such as Cijk_Alik_Bljk_BBS_BH_Bias. Throws InputError.
std::string benchLineOf(std::string_view problemType);

} // namespace kernelpin::library
