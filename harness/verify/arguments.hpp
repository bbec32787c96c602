#pragma once

#include "harness/verify/placement.hpp"

#include <cstddef>
#include <string_view>
#include <vector>

namespace kernelpin::verify {

/// The argument block of TensileLite's argument version 2: little-endian, with no alignment padding.
struct ArgumentBlock {
    struct Field {
        std::string_view name;
        std::uint32_t offset = 0;
        std::uint32_t size = 0;
    };

    std::vector<std::byte> bytes;
    std::vector<Field> fields;
};

/// The grid is flat: tiles along M, then along N, then batches.
std::uint32_t workgroupCount(const Contract& contract, const Size& size);

ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement);

} // namespace kernelpin::verify
