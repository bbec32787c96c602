#pragma once

#include "harness/baseline/baseline.hpp"
#include "harness/support/error.hpp"

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace kernelpin::baseline {

/// A file that a later release wrote. Unlike a damaged one, it must not be replaced.
class NewerFormat : public support::InputError {
public:
    using InputError::InputError;
};

/// JSON with one line for each kernel. docs/gate-owners/baselines.md describes it.
std::string toText(const Baseline& baseline);

/// Throws an InputError with the cause, to which the caller adds the file's name.
Baseline fromText(std::string_view text);

void writeFigures(const record::Figures& figures, nlohmann::ordered_json& object);
record::Figures readFigures(const nlohmann::ordered_json& object);

} // namespace kernelpin::baseline
