#pragma once

#include "harness/emulator/machine/wave.hpp"

namespace kernelpin::emulator {

/// What the race check needs to know of a dispatch.
GlobalRaces::Rules sharingRules(const DecodedKernel& kernel, const Dispatch& dispatch);

/// Gives a wave, which has its place in the dispatch, the registers and scratch that its descriptor asks for.
/// All else is undefined.
void setInitialState(Wave& wave);

} // namespace kernelpin::emulator
