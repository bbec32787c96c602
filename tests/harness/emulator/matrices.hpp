#pragma once

#include "tests/harness/emulator/test_kernel.hpp"

#include <cmath>

namespace kernelpin::emulator::testing {

/// A format of A or B. `bias` is 0 for integers.
struct Format {
    unsigned bits;
    unsigned mantissaBits;
    int bias;

    /// A small integer, which every format holds exactly.
    std::uint64_t encode(int value) const {
        if (bias == 0 || value == 0) {
            return static_cast<std::uint8_t>(value);
        }
        const int exponent = std::ilogb(value);
        const auto mantissa =
            static_cast<std::uint64_t>(std::ldexp(std::ldexp(std::abs(value), -exponent) - 1, mantissaBits));
        return std::uint64_t{value < 0} << (bits - 1) | static_cast<std::uint64_t>(exponent + bias) << mantissaBits |
               mantissa;
    }
};

namespace format {

constexpr Format f64{64, 52, 1023};
constexpr Format f32{32, 23, 127};
constexpr Format f16{16, 10, 15};
constexpr Format bf16{16, 7, 127};
constexpr Format i8{8, 0, 0};
constexpr Format fp8Fnuz{8, 3, 8};
constexpr Format bf8Fnuz{8, 2, 16};
constexpr Format fp8Ocp{8, 3, 7};
constexpr Format bf8Ocp{8, 2, 15};

} // namespace format

struct Matrix {
    Target target;
    std::string mnemonic;
    unsigned size;
    unsigned depth;
    unsigned blocks;
    Format a;
    Format b = a;
    std::string modifiers;

    unsigned perLane() const { return size * depth * blocks / 64; }
    unsigned factorRegisters() const { return perLane() * a.bits / 32; }
    unsigned resultBits() const { return a.bits == 64 ? 64 : 32; }
    unsigned resultRegisters() const { return size * size * blocks / 64 * resultBits() / 32; }

    struct Slot {
        unsigned lane;
        unsigned item;
    };

    // The layouts, as the "general input layout" and "general output layout" of AMD's CDNA guides give them.
    Slot factorSlot(unsigned block, unsigned index, unsigned k) const {
        return {index + size * (block + blocks * (k / perLane())), k % perLane()};
    }

    Slot resultSlot(unsigned block, unsigned i, unsigned j) const {
        const unsigned height = a.bits == 64 ? 1 : 4;
        const unsigned blocksPerItem = (64 * height + size * size - 1) / (size * size);
        const unsigned rowsPerItem = 64 / blocksPerItem / size;
        const unsigned groups = size / (height * rowsPerItem);
        return {j + size * (i / height % rowsPerItem * blocksPerItem + block % blocksPerItem),
                i % height + height * (i / (height * rowsPerItem) + groups * (block / blocksPerItem))};
    }
};

/// Every dense matrix instruction of every target.
std::vector<Matrix> everyMatrix();

} // namespace kernelpin::emulator::testing
