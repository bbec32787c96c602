#pragma once

#include "harness/emulator/machine/wave.hpp"

namespace kernelpin::emulator {

/// Whether a workgroup may lie across compute units, each with a cache of its own.
bool spansComputeUnits(const DecodedKernel& kernel);
/// What the race check needs to know of a dispatch.
SharingRules sharingRules(const DecodedKernel& kernel, const Dispatch& dispatch);

/// Gives a wave, which has its place in the dispatch, the registers and scratch that its descriptor asks for.
/// All else is undefined.
void setInitialState(Wave& wave);

} // namespace kernelpin::emulator
