#include "harness/toolchain/kernel.hpp"

namespace kernelpin::toolchain {

std::optional<isa::KernelImage> Kernel::image() const {
    const auto emulated = isa::targetNamed(target);
    if (!emulated) {
        return std::nullopt;
    }
    // EF_AMDGPU_FEATURE_XNACK_V4, and its value for `xnack-`.
    constexpr std::uint32_t xnackSetting = 0x300;
    constexpr std::uint32_t xnackOff = 0x200;
    isa::KernelImage image{.target = *emulated,
                           .listing = listing,
                           .entry = entry,
                           .descriptor = descriptor,
                           .mayHaveXnack = (envelope.flags & xnackSetting) != xnackOff,
                           .data = data,
                           .dynamicLdsBytes = triton ? triton->ldsBytes : 0};
    for (const std::int64_t distance : reach.pointedAt) {
        image.pointedAt.push_back(entry + distance);
    }
    return image;
}

} // namespace kernelpin::toolchain
