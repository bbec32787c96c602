#pragma once

#include "harness/emulator/kernel_image.hpp"

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::toolchain {

/// An entry of `.args`.
struct Argument {
    std::string name; ///< May be empty.
    std::uint32_t offset = 0;
    std::uint32_t size = 0;
    std::string valueKind; ///< Such as "by_value" or "global_buffer".
};

/// A kernel's entry in `amdhsa.kernels`. A key that is absent reads as 0.
struct Metadata {
    std::vector<Argument> arguments;
    std::uint32_t kernargBytes = 0;
    std::uint32_t ldsBytes = 0;
    std::uint32_t maxWorkgroupSize = 0;
    std::uint32_t wavefrontSize = 0;
    std::uint32_t sgprCount = 0;
    std::uint32_t vgprCount = 0;
    std::uint32_t agprCount = 0;
    std::string json; ///< The whole entry, for keys that only some generators write.
};

/// A kernel as LLVM assembled and decoded it.
struct Kernel {
    std::string name;
    std::string target; ///< "gfx942", without features.
    std::uint64_t entry = 0;
    /// The kernel, and the code object's functions that are not kernels, in address order. Branch operands are the
    /// encoded numbers. A word that LLVM cannot decode is kept as ".long 0x...". Trailing padding is left out.
    std::vector<emulator::ListedInstruction> listing;
    std::array<std::uint8_t, 64> descriptor{};
    std::optional<Metadata> metadata;

    /// What the emulator runs, if it has the target.
    std::optional<emulator::KernelImage> image() const;
};

} // namespace kernelpin::toolchain
