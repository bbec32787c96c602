// What the tests of memory instructions share. Every target's assembler takes gfx9's names for loads and stores.
#pragma once

#include "tests/harness/emulator/value_test.hpp"

namespace kernelpin::emulator::testing {

/// A kernel with the input's address in s[12:13], the output's in s[14:15], the wave's number in s3, and 64 bytes of
/// scratch unless it is for gfx90a. These words in the body become what the target has for them:
/// WAIT (for everything), BARRIER, ZERO (a scalar offset), VCC, and CARRY (a carry that nothing reads).
TestKernel memoryKernel(Target target, std::string body, const std::string& directives = "");

/// Dwords whose bytes differ, with both signs.
Dwords scrambled(unsigned count);

/// A kernel and all that it must output.
struct ValueCase {
    TestKernel kernel;
    Launch launch;
    Dwords expected;
};

/// Assembles them in one go.
void expectOutputs(const std::vector<ValueCase>& cases);

} // namespace kernelpin::emulator::testing
