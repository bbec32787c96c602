#pragma once

#include "generator/config/value.hpp"

#include <nlohmann/json_fwd.hpp>

namespace kernelpin::corpus {

/// An object with a member for each setting, as `candidates.jsonl` has it.
nlohmann::ordered_json jsonOf(const config::Settings& settings);

} // namespace kernelpin::corpus
