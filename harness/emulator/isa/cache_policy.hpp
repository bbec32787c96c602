#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// Takes the cache bits of a buffer, global or tensor instruction. An atomic's kind says whether it returns a value.
/// It also gives the instruction the queue of its kind.
GlobalAccess takeVectorPolicy(Decoder& decoder, GlobalAccess::Kind kind);
/// The same for a scalar instruction.
GlobalAccess takeScalarPolicy(Decoder& decoder, GlobalAccess::Kind kind);

} // namespace kernelpin::emulator
