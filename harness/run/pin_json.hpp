#pragma once

#include "harness/run/pin.hpp"

#include <nlohmann/json_fwd.hpp>

namespace kernelpin::run {

nlohmann::ordered_json toJson(const std::vector<PinnedLaunch>& pins);
/// Throws InputError, and nlohmann's exceptions.
std::vector<PinnedLaunch> pinsFromJson(const nlohmann::ordered_json& list);

} // namespace kernelpin::run
