// A logic file is a dump of TensileLite's state, so most of its keys are not parameters. This says what each one is.
#pragma once

#include "generator/config/document.hpp"
#include "generator/config/table.hpp"

#include <string_view>

namespace kernelpin::library {

enum class KeyKind {
    Parameter, ///< A row of the parameter table, read as a config's would be.
    Derived,   ///< Follows from the parameters and is worked out again, or only labels the solution.
    Retired,   ///< Was once a choice. One value of it is what all kernels now do.
    Unknown,
};

struct LogicKey {
    KeyKind kind = KeyKind::Unknown;
    const config::Parameter* parameter = nullptr;
    /// The value that asks for nothing: of a retired key, or of an unbuilt parameter that tuning has settled to "off".
    std::string_view inertValue;
    /// Of a parameter. TensileLite checks values only in configs, and derives some that no config may give.
    config::Domain domain{};
};

/// `section` is Solution or ProblemType.
LogicKey classifyKey(config::Section section, std::string_view name, config::Release release = config::Release::Four);

/// Whether Tensile wrote this solution, and not TensileLite. Each writes out every key that it has.
bool isTensileSolution(const config::Node& solution);

} // namespace kernelpin::library
