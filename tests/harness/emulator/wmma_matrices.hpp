#pragma once

#include "tests/harness/emulator/matrices.hpp"

namespace kernelpin::emulator::testing {

struct Wmma {
    Target target;
    std::string mnemonic;
    unsigned depth;
    Format a;
    Format b;
    Format c;
    Format d = c;
    unsigned lanes = 32;

    bool isGfx11() const { return target == Target::Gfx1100; }
    unsigned factorRegisters() const { return std::max((isGfx11() ? depth : depth * 16 / lanes) * a.bits / 32, 1U); }
    unsigned registersOf(const Format& result) const { return (isGfx11() ? 32 : result.bits) * 8 / lanes; }

    /// An element's lane, and its first bit in the lane's registers.
    struct Slot {
        unsigned lane;
        unsigned bit;
    };

    /// On gfx11, every 16th lane holds a copy. Later, groups of 16 lanes take turns with runs of k.
    Slot factorSlot(unsigned index, unsigned k) const {
        if (isGfx11()) {
            return {index, k * a.bits};
        }
        if (lanes == 64) {
            const unsigned perLane = factorRegisters() * 32 / a.bits;
            return {index + 16 * (a.bits == 16 ? k / 4 : k / (depth / 2) + k % (depth / 2) / perLane * 2),
                    k % perLane * a.bits};
        }
        const unsigned run = std::min(depth / 2, (target == Target::Gfx1250 ? 128 : 64) / a.bits);
        return {index + 16 * (k / run % 2), (k / (2 * run) * run + k % run) * a.bits};
    }

    Slot resultSlot(const Format& result, unsigned i, unsigned j) const {
        const unsigned groups = lanes / 16;
        if (isGfx11()) {
            return {j + 16 * (i % groups), i / groups * 32};
        }
        return {j + 16 * (i / 8) + (lanes == 64 ? i / 4 % 2 * 32 : 0), i % (16 / groups) * result.bits};
    }
};

/// Every dense, unscaled WMMA of gfx1100, gfx1201 and gfx1250.
std::vector<Wmma> everyWmma();

} // namespace kernelpin::emulator::testing
