#pragma once

#include "harness/emulator/code/vgpr_banks.hpp"
#include "harness/emulator/machine/decoded_kernel.hpp"

#include <vector>

namespace kernelpin::emulator {

/// The VGPR banks in force at each entry of the listing, along the first path found to it. An instruction is decoded
/// once, with these, and a wave that arrives with others is stopped.
std::vector<VgprBanks> banksAtEachInstruction(const DecodedKernel& kernel);

} // namespace kernelpin::emulator
