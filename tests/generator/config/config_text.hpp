#pragma once

#include "generator/config/read_config.hpp"

#include <string>

namespace kernelpin::config {

/// A config with one problem. `type` and `fork` are the insides of YAML's braces and brackets.
inline std::string configText(std::string_view type, std::string_view fork, std::string_view group = "") {
    return fmt::format("BenchmarkProblems:\n- - {{{}}}\n  - ForkParameters: [{}]\n    {}\n", type, fork, group);
}

inline Config read(std::string_view text) {
    return readConfig(*parseDocument(text));
}

/// "LINE:COLUMN: cause", or "read" if there is no fault.
inline std::string faultIn(std::string_view text) {
    try {
        read(text);
        return "read";
    } catch (const ConfigError& error) {
        return fmt::format("{}:{}: {}", error.position.line, error.position.column, error.what());
    }
}

} // namespace kernelpin::config
