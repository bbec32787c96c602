#pragma once

#include "harness/emulator/emulator.hpp"

#include <optional>
#include <string_view>

namespace kernelpin::run {

/// What a runtime passes for a `.value_kind` such as "hidden_block_count_x", if that follows from the dispatch alone.
std::optional<std::uint64_t> hiddenValueOf(std::string_view kind, const emulator::Dispatch& dispatch,
                                           unsigned dimensions);

} // namespace kernelpin::run
