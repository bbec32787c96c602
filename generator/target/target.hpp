#pragma once

#include <span>
#include <string_view>

namespace kernelpin::target {

enum class Arch { Gfx90a, Gfx942, Gfx950 };

/// How a target encodes its 8-bit floats.
enum class Float8Format { None, Fnuz, Ocp };

/// What the generator knows about a GPU. It is a table row, never probed from an assembler.
struct Target {
    Arch arch;
    std::string_view name;
    int waveSize;
    int ldsBytes;
    int vectorRegisters;      ///< Addressable VGPRs, and as many accumulation registers again.
    int registersPerSimdLane; ///< The file that the waves on one SIMD share.
    int scalarRegisters;
    Float8Format float8;
    bool convertsToBfloat16; ///< Has v_cvt_pk_bf16_f32.
};

std::span<const Target> allTargets();

/// The target with this name, such as "gfx942", or null.
const Target* findTarget(std::string_view name);

} // namespace kernelpin::target
