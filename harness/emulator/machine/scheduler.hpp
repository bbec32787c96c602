#pragma once

#include "harness/emulator/emulator.hpp"
#include "harness/emulator/machine/decoded_kernel.hpp"

namespace kernelpin::emulator {

/// Runs the workgroups of a dispatch, as its interleaving says.
///
/// A workgroup runs to its end unless it watches memory that others may change. Then it takes turns with the
/// workgroups after it, so that waiting for a flag ends when it would on hardware.
Outcome runDispatch(const DecodedKernel& kernel, const Dispatch& dispatch, DeviceMemory& memory);

} // namespace kernelpin::emulator
