// Runs one instruction on registers that the test lays out bit by bit.
#pragma once

#include "tests/harness/emulator/value_test.hpp"

namespace kernelpin::emulator::testing {

/// What the VGPRs from `first` on hold, a register after another.
struct RegisterDump {
    unsigned first;
    unsigned count;
    unsigned lanes;
    Dwords dwords = Dwords(count * lanes);

    /// `bit` counts through the lane's registers from the one numbered `base`.
    void put(unsigned base, unsigned lane, unsigned bit, unsigned width, std::uint64_t value);
    std::uint32_t get(unsigned base, unsigned lane, unsigned bit, unsigned width) const;
};

/// `v4` or `v[4:7]`.
std::string vgprs(unsigned first, unsigned count);

/// Loads `input`, runs `text`, and stores the registers that `output` has.
TestKernel kernelAround(Target target, const RegisterDump& input, const std::string& text, const RegisterDump& output);
Launch launchFor(const RegisterDump& input, const RegisterDump& output);

} // namespace kernelpin::emulator::testing
