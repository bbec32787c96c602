#pragma once

#include "harness/lint/finding.hpp"

#include <optional>
#include <string_view>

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
};

/// What is wrong with a key that the place does not have: it belongs elsewhere, or it is unknown and is perhaps a
/// slip for the nearest name.
std::optional<Finding> checkKey(const config::Node& key, Place place);

} // namespace kernelpin::lint
