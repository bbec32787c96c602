#pragma once

#include "harness/emulator/isa/decoder.hpp"

#include <memory>

namespace kernelpin::emulator {

/// The data-parallel primitive of an instruction: each lane takes one source from another lane.
struct Dpp {
    std::array<std::uint8_t, waveSize> from{};
    LaneMask inRange = 0;         ///< The lanes for which `from` means something.
    LaneMask enabled = allLanes;  ///< By row_mask and bank_mask.
    bool readsZero = false;       ///< A lane with no source reads zero. Otherwise it is not written.
    bool fetchesInactive = false; ///< A lane that EXEC has off is a source all the same.

    LaneMask lanesWithSource(LaneMask exec) const;
    /// Gives zero outside `withSource`.
    void shuffle(const Lanes& source, LaneMask withSource, Lanes& to) const;
};

/// Takes the modifiers of DPP16 or DPP8. Null if the statement has none.
std::shared_ptr<const Dpp> takeDpp(Decoder& decoder);

/// The index of the source that is shuffled.
unsigned shuffledSourceOf(std::string_view mnemonic, Target target);

} // namespace kernelpin::emulator
