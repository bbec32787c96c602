// Turns the maps of a logic file back into the settings that a config would give. Each function throws ConfigError.
#pragma once

#include "generator/config/document.hpp"
#include "library/logic/logic.hpp"
#include "library/logic/logic_remarks.hpp"

#include <string>
#include <vector>

namespace kernelpin::library {

struct ReadSettings {
    config::Settings settings;
    std::vector<solution::Diagnostic> faults;

    bool operator==(const ReadSettings&) const = default;
};

/// What the type numbers 11 to 14 mean. They were the only 8-bit floats until TensileLite gave each encoding its own.
enum class Float8Numbers { Fnuz, OfTarget };

ReadSettings readProblemType(const config::Node& map, config::Release release, Float8Numbers numbers, Remarks& remarks);

/// The parameters of a hand-written kernel's own config, with those that are at their defaults.
ReadSettings readParameters(const config::Node& map, Remarks& remarks);

/// Leaves to the caller the solution's own ProblemType, and any setting that is a default in only some releases.
LogicSolution readSolution(const config::Node& map, config::Release release, Remarks& remarks);

/// Any value in its one spelling.
std::string textOf(const config::Node& node);
/// Whether a value is absent, empty, false or 0.
bool isOff(const config::Node& node);

} // namespace kernelpin::library
