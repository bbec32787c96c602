#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace kernelpin::emulator {

// The flat addresses of LDS and of scratch. HW_REG_SH_MEM_BASES holds only their top 16 bits.
constexpr std::uint64_t sharedAperture = std::uint64_t{0x2000} << 48;
constexpr std::uint64_t privateAperture = std::uint64_t{0x1000} << 48;

/// The value of an operand such as src_shared_base. An instruction of 32 bits reads its low half.
constexpr std::optional<std::uint64_t> apertureNamed(std::string_view name) {
    constexpr std::uint64_t lastOffset = 0xFFFF'FFFF;
    if (name == "src_shared_base" || name == "src_shared_limit") {
        return sharedAperture | (name.ends_with("limit") ? lastOffset : 0);
    }
    if (name == "src_private_base" || name == "src_private_limit" || name == "src_flat_scratch_base_lo") {
        return privateAperture | (name.ends_with("limit") ? lastOffset : 0);
    }
    return name == "src_flat_scratch_base_hi" ? std::optional(privateAperture >> 32) : std::nullopt;
}

} // namespace kernelpin::emulator
