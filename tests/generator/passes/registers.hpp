#pragma once

#include "generator/ir/program.hpp"

// Physical registers, for tests of the passes that follow allocation.
namespace kernelpin::tests {

inline ir::Reg v(int index, std::uint8_t count = 1) {
    return {index, count, ir::RegFile::Vector};
}

inline ir::Reg s(int index, std::uint8_t count = 1) {
    return {index, count, ir::RegFile::Scalar};
}

} // namespace kernelpin::tests
