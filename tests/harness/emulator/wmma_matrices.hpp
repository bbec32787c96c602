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

    bool isGfx11() const { return target == Target::Gfx1100; }
    unsigned factorRegisters() const { return (isGfx11() ? depth : depth / 2) * a.bits / 32; }
    unsigned registersOf(const Format& result) const { return isGfx11() ? 8 : result.bits / 4; }

    /// An element's lane, and its first bit in the lane's registers.
    struct Slot {
        unsigned lane;
        unsigned bit;
    };

    /// On gfx11, the lane 16 further on holds a copy. Later, the halves of the wave take turns with runs of k.
    Slot factorSlot(unsigned index, unsigned k) const {
        if (isGfx11()) {
            return {index, k * a.bits};
        }
        const unsigned run = std::min(depth / 2, (target == Target::Gfx1250 ? 128 : 64) / a.bits);
        return {index + 16 * (k / run % 2), (k / (2 * run) * run + k % run) * a.bits};
    }

    Slot resultSlot(const Format& result, unsigned i, unsigned j) const {
        return isGfx11() ? Slot{j + 16 * (i % 2), i / 2 * 32} : Slot{j + 16 * (i / 8), i % 8 * result.bits};
    }
};

/// Every dense, unscaled WMMA of gfx1100, gfx1201 and gfx1250.
std::vector<Wmma> everyWmma();

} // namespace kernelpin::emulator::testing
