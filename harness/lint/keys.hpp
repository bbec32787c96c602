#pragma once

#include "generator/config/parameters.hpp"
#include "harness/lint/finding.hpp"

#include <optional>
#include <string_view>
#include <vector>

namespace kernelpin::lint {

/// The parts of a config that have keys of their own.
enum class Place {
    Top,
    TestParameters,
    Expectation,
    GlobalParameters,
    LibraryLogic,
    ProblemType,
    SizeGroup,
    Fork,
    FinalParameters,
    ProblemSize,
    LogicSolution,
};

/// What is wrong with a key that the place does not have: it belongs elsewhere, or it is unknown and is perhaps a
/// slip for the nearest name.
std::optional<Finding> checkKey(const config::Node& key, Place place, config::Release release = config::Release::Four);

/// Finds each key that a later one overrides. `lead` is what comes before such a key on its line.
void checkRepeats(const std::vector<config::Node::Entry>& entries, std::string_view lead,
                  std::vector<Finding>& findings);

} // namespace kernelpin::lint
