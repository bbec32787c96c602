#pragma once

#include "harness/emulator/code/model.hpp"

namespace kernelpin::emulator {

// Where a workgroup's waves share a cache, as they share LDS, an atomic load is spelt as a plain one. Only the code
// around it tells them apart.

/// Whether a short loop repeats the load at one address and stores nothing, or the load is that loop's first turn.
/// A compiler would move a plain load out of such a loop.
bool isPollingLoad(const Code& code, const Instruction& load);
/// Whether a compare-and-swap in LDS follows the read closely, so that the read is its loop's first guess.
bool isFirstGuess(const Code& code, const Instruction& read);
/// Whether any wave may wait for another through a word of LDS.
bool synchronisesInLds(const Code& code);

} // namespace kernelpin::emulator
