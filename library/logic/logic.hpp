#pragma once

#include "generator/config/value.hpp"
#include "generator/generate.hpp"
#include "library/logic/size_table.hpp"

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

/// What hipBLASLt asks solutions to have been tuned for.
constexpr std::string_view usualMetric = "DeviceEfficiency";

/// The devices that a logic file was tuned for.
struct Hardware {
    std::string target;
    int computeUnits = 0; ///< 0: any number.

    bool operator==(const Hardware&) const = default;
};

struct LogicSolution {
    int line = 0;
    /// The parameters that are off their defaults, as a config would set them.
    config::Settings settings;
    /// What its keys alone show to stand in the way of a kernel.
    std::vector<solution::Diagnostic> faults;
    /// The MacroTile0 and MacroTile1 that the file gives, or 0.
    std::array<int, 2> statedTile{};
    std::optional<int> statedIndex;

    bool operator==(const LogicSolution&) const = default;
};

/// Something that a file says, and that was passed over or changed in reading it.
struct LogicWarning {
    int line = 0;
    std::string message;

    bool operator==(const LogicWarning&) const = default;
};

/// A logic file: the outcome of tuning one problem type on one kind of device.
struct Logic {
    Hardware hardware;
    config::Settings problem;
    std::vector<solution::Diagnostic> faults; ///< Of every solution.
    std::vector<LogicSolution> solutions;
    SizeTable table; ///< In the file's order. A row names a solution by its place in the list.
    config::Release release = config::Release::Four;
    std::string metric{usualMetric};
    std::vector<LogicWarning> warnings;

    bool operator==(const Logic&) const = default;

    /// Null if the architecture is none of our targets, which is one of the faults.
    const target::Target* target() const;
    /// Needs a target.
    config::ProblemType problemType() const;
    /// The outcome of a solution that has faults. The others go to the generator.
    std::optional<Outcome> refusal(std::size_t position) const;
};

/// Throws ConfigError.
Logic readLogic(std::string_view text);

} // namespace kernelpin::library
