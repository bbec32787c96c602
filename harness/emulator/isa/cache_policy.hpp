#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// Takes the cache bits of a vector memory or tensor instruction that moves `bytes` in each lane. An atomic's kind says
/// whether it returns a value.
GlobalAccess takeVectorPolicy(Decoder& decoder, GlobalAccess::Kind kind, unsigned bytes);
/// The same for a scalar instruction.
GlobalAccess takeScalarPolicy(Decoder& decoder, GlobalAccess::Kind kind, unsigned bytes);

} // namespace kernelpin::emulator
