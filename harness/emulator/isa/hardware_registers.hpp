#pragma once

#include "harness/emulator/isa/decoder.hpp"

namespace kernelpin::emulator {

/// Gives all of a hardware register. Reading a clock moves it on.
using ReadHardwareRegister = std::uint32_t (*)(Wave&);

/// For a register that only tells where and how a wave runs. Null if the field is not modelled.
ReadHardwareRegister readerOf(const HardwareField& field, Target target);

} // namespace kernelpin::emulator
