// The kinds are in LLVM's AMDGPUUsage, "Code Object V5 Metadata".
#include "harness/run/hidden_arguments.hpp"

namespace kernelpin::run {

std::optional<std::uint64_t> hiddenValueOf(std::string_view kind, const emulator::Dispatch& dispatch,
                                           unsigned dimensions) {
    if (kind == "hidden_grid_dims") {
        return dimensions;
    }
    if (kind == "hidden_dynamic_lds_size") {
        return dispatch.dynamicLdsBytes;
    }
    if (!kind.ends_with("_x") && !kind.ends_with("_y") && !kind.ends_with("_z")) {
        return std::nullopt;
    }
    const auto axis = static_cast<std::size_t>(kind.back() - 'x');
    kind.remove_suffix(2);
    if (kind == "hidden_block_count") {
        return dispatch.workgroups[axis];
    }
    if (kind == "hidden_group_size") {
        return dispatch.workgroupSize[axis];
    }
    // A grid is whole workgroups, and starts at 0.
    return kind == "hidden_remainder" || kind == "hidden_global_offset" ? std::optional(0) : std::nullopt;
}

} // namespace kernelpin::run
