#pragma once

#include "harness/emulator/code/model.hpp"

#include <cstdint>
#include <string_view>

namespace kernelpin::emulator {

/// A wave's MODE register.
struct Mode {
    std::uint32_t bits = 0;

    bool operator==(const Mode&) const = default;
};

/// What a wave starts with.
Mode modeOf(const Descriptor& descriptor);
/// Empty if there is none.
std::string_view unmodelledPartOf(Mode mode);

} // namespace kernelpin::emulator
