#pragma once

#include "harness/record/listing.hpp"

namespace kernelpin::record {

/// On gfx1250 an operand names a VGPR within a bank of 256, and `s_set_vgpr_msb` chooses the banks. This follows that
/// choice along the branches, and gives each use its full number. Call it once, when every branch has its target.
void applyRegisterBanks(Listing& listing);

} // namespace kernelpin::record
