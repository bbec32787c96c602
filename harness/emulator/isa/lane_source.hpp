#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// A source without modifiers, of any kind and width, for an instruction that reads it lane by lane.
struct LaneSource {
    RegisterRange vectors; ///< Empty unless it is in VGPRs.
    ScalarSource scalar;

    /// Takes the next operand.
    LaneSource(Decoder& decoder, unsigned dwords) {
        if (dwords > 2 || (decoder.peek().isRegister() && decoder.peek().registers.isVector())) {
            vectors = decoder.takeVectors(dwords);
        } else {
            scalar = decoder.takeScalarSource(32 * dwords);
        }
    }

    ScalarValue read(const Wave& wave, unsigned lane, unsigned dword = 0) const {
        if (vectors.count != 0) {
            const Register number = vectors.first + dword;
            return {wave.vectors.values(number)[lane], wave.vectors.poison(number)[lane]};
        }
        const ScalarValue whole = scalar.read(wave);
        return {whole.bits >> 32 * dword & allBits, whole.poison >> 32 * dword & allBits};
    }
};

} // namespace kernelpin::emulator
