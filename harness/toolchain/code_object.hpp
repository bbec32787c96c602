#pragma once

#include "harness/toolchain/kernel.hpp"

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

/// What an AMDGPU ELF file says of its kernels, apart from their instructions.
struct CodeObject {
    std::string target;
    /// An object file whose code has relocations, or lies in several sections, has no final addresses yet.
    bool needsLinking = false;
    std::vector<Kernel> kernels;          ///< In address order, with empty listings.
    std::vector<std::uint64_t> functions; ///< Where the functions that are not kernels start, ascending.
};

/// Throws an InputError with the cause, to which the caller adds the file's name.
CodeObject readCodeObject(std::string_view bytes);

} // namespace kernelpin::toolchain
