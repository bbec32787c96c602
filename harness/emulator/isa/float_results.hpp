// What MODE and an instruction's modifiers do to a floating-point result, in the order of these functions.
#pragma once

#include "harness/emulator/isa/lane_kernel.hpp"
#include "harness/emulator/machine/mode.hpp"

namespace kernelpin::emulator {

/// Runs a kernel with the host rounding as the wave does.
void runRounding(RunKernel kernel, Mode::Rounding rounding, const LaneArguments& arguments, LaneResults& results);

/// Rounds an f16 or bf16 result again, from the f32 that the kernel left beside it.
void roundSixteenBits(LaneType type, Mode::Rounding rounding, bool clampsOverflow, LaneResults& results);

/// The output modifier: multiplies by 2 to the power `exponent`. It has no denormals, and no negative zero as an input.
void scaleResult(LaneType type, int exponent, Mode::Rounding rounding, bool clampsOverflow, LaneResults& results);

/// Limits the result to [0, 1].
void clampResult(LaneType type, bool keepsNan, LaneResults& results);

} // namespace kernelpin::emulator
