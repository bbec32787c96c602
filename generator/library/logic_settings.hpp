// Turns the maps of a logic file back into the settings that a config would give. Each function throws ConfigError.
#pragma once

#include "generator/config/document.hpp"
#include "generator/library/logic.hpp"

#include <string>
#include <vector>

namespace kernelpin::library {

struct ReadSettings {
    config::Settings settings;
    std::vector<solution::Diagnostic> faults;

    bool operator==(const ReadSettings&) const = default;
};

ReadSettings readProblemType(const config::Node& map);

/// Leaves the solution's own ProblemType to the caller.
LogicSolution readSolution(const config::Node& map);

/// Any value in its one spelling.
std::string textOf(const config::Node& node);
/// Whether a value is absent, empty, false or 0.
bool isOff(const config::Node& node);

} // namespace kernelpin::library
