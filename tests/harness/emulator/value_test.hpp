// Tests of what opcodes compute. Each opcode that has behaviour needs one: see value_coverage_test.cpp.
//
// A test declares nothing. An opcode counts as tested when a kernel passes a comparison of its output, and fails the
// same comparison once that opcode is replaced by s_nop.
#pragma once

#include "tests/harness/emulator/test_kernel.hpp"

#include <gtest/gtest.h>

#include <functional>

namespace kernelpin::emulator {
struct Emulation;
}

namespace kernelpin::emulator::testing {

using Dwords = std::vector<std::uint32_t>;
/// Holds the EXPECTs on a kernel's output.
using Check = std::function<void(const Dwords&)>;
using Launcher = std::function<Result(const Program&)>;

/// Expects this whole output, and no finding.
void expectOutput(const Program& program, const Launch& launch, const Dwords& expected);
void expectOutput(const TestKernel& kernel, const Launch& launch, const Dwords& expected);

/// Expects no finding. `check` is called several times.
void checkOutput(const Program& program, const Launch& launch, const Check& check);
void checkOutput(const TestKernel& kernel, const Launch& launch, const Check& check);

/// The same, for a test that sets up memory and dispatches by itself. `launch` is called several times.
void checkOutput(const Program& program, const Launcher& launch, const Check& check);

/// Whether `check` fails once each instruction with this mnemonic is replaced by s_nop. The failure is not reported.
bool failsWithout(std::string_view mnemonic, const Program& program, const Launcher& launch, const Check& check);

/// The body of a VALUE_TEST.
class ValueTest {
public:
    explicit ValueTest(void (*body)());
    /// Does nothing once it has passed.
    void run();
    /// Also those that a filter leaves out.
    static void runAll();

private:
    void (*body_)();
    bool hasPassed_ = false;
};

/// Whether a comparison has depended on the opcode so far.
bool hasTestedValues(const Emulation& opcode);

} // namespace kernelpin::emulator::testing

/// In place of TEST. The functions above may be called only inside one.
#define VALUE_TEST(suite, name)                                                                                        \
    void valuesOf##suite##name();                                                                                      \
    ::kernelpin::emulator::testing::ValueTest valueTest##suite##name(valuesOf##suite##name);                           \
    TEST(suite, name) {                                                                                                \
        valueTest##suite##name.run();                                                                                  \
    }                                                                                                                  \
    void valuesOf##suite##name()
