#include "tests/harness/emulator/value_test.hpp"

#include "harness/emulator/isa/decode_kernel.hpp"
#include "tests/harness/emulator/valueless_opcodes.hpp"

#include <fmt/core.h>
#include <gtest/gtest-spi.h>

#include <map>
#include <set>

namespace kernelpin::emulator::testing {
namespace {

struct Ledger {
    std::vector<ValueTest*> tests;
    std::set<const Emulation*> tested;
    bool isInValueTest = false;
};

Ledger& ledger() {
    static Ledger ledger;
    return ledger;
}

using Check = std::function<void(const Dwords&)>;

/// Its failures are not reported.
bool passes(const Check& check, const Dwords& output) {
    ::testing::TestPartResultArray failures;
    const ::testing::ScopedFakeTestPartResultReporter reporter(&failures);
    check(output);
    return failures.size() == 0;
}

/// The places at which each opcode ran, for those that still lack a test.
std::map<const Emulation*, std::vector<std::size_t>> untestedIn(const KernelImage& image, const Outcome& outcome) {
    std::map<const Emulation*, std::vector<std::size_t>> places;
    for (std::size_t index = 0; index < outcome.executed.size(); ++index) {
        const std::string_view mnemonic = mnemonicOf(image.listing[index].text);
        const Emulation* opcode = outcome.executed[index] != 0 ? findOpcode(image.target, mnemonic) : nullptr;
        if (opcode != nullptr && !hasTestedValues(*opcode) && !hasNoValues(mnemonic)) {
            places[opcode].push_back(index);
        }
    }
    return places;
}

Program withNopsAt(KernelImage image, const std::vector<std::size_t>& places) {
    for (const std::size_t index : places) {
        image.listing[index].text = "s_nop 0";
    }
    return Program(std::move(image));
}

} // namespace

void checkOutput(const Program& program, const std::function<Result(const Program&)>& launch, const Check& check) {
    EXPECT_TRUE(ledger().isInValueTest) << "this test must be a VALUE_TEST";
    const Result result = launch(program);
    EXPECT_EQ(result.findings(), "");
    if (!passes(check, result.output)) {
        check(result.output);
    } else if (result.outcome.passed()) {
        for (const auto& [opcode, places] : untestedIn(program.image(), result.outcome)) {
            const Dwords output = launch(withNopsAt(program.image(), places)).output;
            if (output != result.output && !passes(check, output)) {
                ledger().tested.insert(opcode);
            }
        }
    }
}

void checkOutput(const Program& program, const Launch& launch, const Check& check) {
    checkOutput(program, [&](const Program& variant) { return run(variant, launch); }, check);
}

void checkOutput(const TestKernel& kernel, const Launch& launch, const Check& check) {
    checkOutput(assemble(kernel), launch, check);
}

void expectOutput(const Program& program, const Launch& launch, const Dwords& expected) {
    checkOutput(program, launch, [&](const Dwords& output) {
        ASSERT_EQ(output.size(), expected.size());
        const auto [ours, theirs] = std::ranges::mismatch(output, expected);
        EXPECT_TRUE(ours == output.end())
            << fmt::format("on {}, dword {} of the output is {:#x}, not {:#x}", nameOf(program.image().target),
                           ours - output.begin(), *ours, *theirs);
    });
}

void expectOutput(const TestKernel& kernel, const Launch& launch, const Dwords& expected) {
    SCOPED_TRACE(kernel.body);
    expectOutput(assemble(kernel), launch, expected);
}

ValueTest::ValueTest(void (*body)()) : body_(body) {
    ledger().tests.push_back(this);
}

void ValueTest::run() {
    hasRun_ = true;
    ledger().isInValueTest = true;
    EXPECT_NO_THROW(body_());
    ledger().isInValueTest = false;
}

void ValueTest::runTheRest() {
    for (ValueTest* test : ledger().tests) {
        if (!test->hasRun_) {
            test->run();
        }
    }
}

bool hasTestedValues(const Emulation& opcode) {
    return ledger().tested.contains(&opcode);
}

} // namespace kernelpin::emulator::testing
