#pragma once

#include "harness/gemm/data/placement.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

namespace kernelpin::gemm {

/// The argument block of TensileLite's argument version 2: little-endian, with no alignment padding.
struct ArgumentBlock {
    struct Field {
        std::string_view name;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
        bool isWord = false; ///< A whole number, as against a pointer or a value of the compute type.
    };

    std::vector<std::byte> bytes;
    std::vector<Field> fields;
};

/// A follow-up kernel sees the real C and D where the main kernel may see the workspace, and is given that last.
enum class Recipient { MainKernel, FollowUp };

ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement, Recipient recipient = Recipient::MainKernel);

} // namespace kernelpin::gemm
