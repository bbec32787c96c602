#pragma once

#include "generator/config/document.hpp"
#include "harness/record/listing.hpp"

#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::gate {

/// An item of `TestParameters: Expect:`, which TensileLite does not read. docs/gate-owners/expectations.md describes
/// it.
struct Expectation {
    std::string name;
    std::string pattern; ///< An opcode, then operands or modifiers that must all be there. Each may have wildcards.
    bool mustOccur = false;
    bool inMainLoop = false;
    std::vector<std::string> targets; ///< Empty: all.
    std::vector<int> problems;        ///< Empty: all.
};

/// Throws ConfigError.
std::vector<Expectation> readExpectations(const config::Node& root);

/// Hands a YAML file to `read`, and turns a ConfigError into an InputError with the file, line and cause.
void readDocument(const std::filesystem::path& path, const std::function<void(const config::Node& root)>& read);

/// Those that apply to a case. One that stands for a whole file has no `problem`.
std::vector<Expectation> expectationsFor(std::span<const Expectation> all, std::string_view target,
                                         std::optional<int> problem);

/// How the kernel breaks the expectation, if it does.
std::optional<std::string> findBreach(const Expectation& expectation, const record::Listing& listing);

} // namespace kernelpin::gate
