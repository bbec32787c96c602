#pragma once

#include "harness/emulator/code/statement.hpp"

#include <cstdint>

namespace kernelpin::emulator {

/// gfx1250 has four banks of 256 VGPRs. An instruction names a register within a bank, and s_set_vgpr_msb chooses the
/// bank for each field of the encoding: two bits each, from bit 0, for the three sources and the destination.
using VgprBanks = std::uint8_t;

/// Moves the statement's vector operands into their banks. Returns the bits of `banks` that had a say.
VgprBanks applyBanks(Statement& statement, VgprBanks banks);

} // namespace kernelpin::emulator
