#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// The type of a WMMA's matrix.
enum class WmmaType : std::uint8_t { F32, F16, Bf16, Fp8, Bf8, Int32, Int8, Uint8, Int4, Uint4 };

constexpr unsigned bitsIn(WmmaType type) {
    switch (type) {
    case WmmaType::F32:
    case WmmaType::Int32: return 32;
    case WmmaType::F16:
    case WmmaType::Bf16: return 16;
    case WmmaType::Int4:
    case WmmaType::Uint4: return 4;
    default: return 8;
    }
}

struct WmmaMatrix {
    RegisterRange registers;
    WmmaType type = WmmaType::F32;
    std::uint32_t clearedBits = 0; ///< The signs that the modifiers clear in each register,
    std::uint32_t flippedBits = 0; ///< and then those that they flip.
};

/// D = A * B + C, with 16 rows and 16 columns.
///
/// Lanes i and i + 16 hold row i of A, and column i of B, C and D. On gfx11 both hold all of k, and they take the even
/// and the odd rows of C and D, a register for each. Since gfx12 each holds half of k, and they take the first and the
/// last eight rows, packed. Which values of k go where is alike in A and B, so it cannot change the sum.
///
/// In a wave of 64, lanes 32 to 63 take over half of the rows of C and D. They hold two more copies of A and B on
/// gfx11, and half of k since gfx12, unless that would leave a lane with less than a register.
struct WmmaOperation {
    WmmaMatrix a;
    WmmaMatrix b;
    WmmaMatrix c; ///< With no registers for a constant.
    WmmaMatrix d;
    std::uint32_t constant = 0;
    unsigned lanes = 32;
    unsigned factorLanes = 32; ///< Those that hold different parts of a factor.
    bool hasGfx11Layout = false;
    bool usesHighHalves = false; ///< Where a 16-bit C and D lie on gfx11.
    bool saturates = false;
    /// RDNA narrows or clamps the sum after each step, which takes this many elements from each of 16 lanes. With 0 it
    /// is done once.
    unsigned step = 0;
};

/// The listing spells every matrix as it is in a wave of 32. A wave of 64 may use only the first of those registers.
RegisterRange takeMatrix(Decoder& decoder, unsigned registers);

/// The hints that keep a factor for the next instruction change no result of a kernel that obeys the rules on them.
void takeReuseHints(Decoder& decoder);

void setWmmaAction(Decoder& decoder, const WmmaOperation& operation);

} // namespace kernelpin::emulator
