#pragma once

#include "tests/fuzz/target.hpp"

namespace kernelpin::fuzz {

/// What a kernel with no metadata finds defined, from address 0. As much again follows that is not.
constexpr unsigned plainMemoryBytes = 2048;

/// Whole kernels, excerpts of them, and a small kernel for each form of instruction that they or the emulator's tests
/// have. emulator_target.cpp gives the format.
Inputs emulatorSeeds(std::size_t breadth);

} // namespace kernelpin::fuzz
