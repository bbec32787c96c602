#pragma once

#include "library/logic/logic.hpp"

#include <string_view>

namespace kernelpin::library {

/// The compute units of the best-known device of a target, which is also its largest.
int usualComputeUnits(std::string_view target);

/// Those that logic was tuned for, or else the usual ones.
int computeUnitsOf(const Hardware& hardware);

} // namespace kernelpin::library
