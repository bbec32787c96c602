#include "tests/harness/emulator/value_test.hpp"

#include "harness/emulator/isa/decode_kernel.hpp"
#include "tests/harness/emulator/valueless_opcodes.hpp"

#include <fmt/core.h>
#include <gtest/gtest-spi.h>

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

/// Its failures are not reported.
bool passes(const Check& check, const Dwords& output) {
    ::testing::TestPartResultArray failures;
    const ::testing::ScopedFakeTestPartResultReporter reporter(&failures);
    check(output);
    return failures.size() == 0;
}

/// One operation of an instruction, and what would stand in its place and do nothing.
struct Operation {
    std::string mnemonic;
    std::string_view text;
    std::string idle;
};

/// A dual instruction has two. Those with 64-bit results have no idle form, and are left out.
std::vector<Operation> operationsOf(std::string_view text) {
    constexpr std::string_view dual = "v_dual_";
    if (!text.starts_with(dual)) {
        return {{std::string(mnemonicOf(text)), text, "s_nop 0"}};
    }
    std::vector<Operation> operations;
    for (const std::string_view half : {text.substr(0, text.find(" ::")), text.substr(text.rfind(dual))}) {
        if (const Operand result = Statement(half).operands.front(); result.registers.count == 1) {
            operations.push_back({fmt::format("v_{}", mnemonicOf(half).substr(dual.size())), half,
                                  fmt::format("v_dual_mov_b32 {0}, {0}", result.text)});
        }
    }
    return operations;
}

/// The mnemonics that ran, and that still lack a test.
std::set<std::string> untestedIn(const KernelImage& image, const Outcome& outcome) {
    std::set<std::string> mnemonics;
    for (std::size_t index = 0; index < outcome.executed.size(); ++index) {
        if (outcome.executed[index] == 0) {
            continue;
        }
        for (const Operation& operation : operationsOf(image.listing[index].text)) {
            const Emulation* opcode = findOpcode(image.target, operation.mnemonic);
            if (opcode != nullptr && !hasTestedValues(*opcode) && !hasNoValues(operation.mnemonic)) {
                mnemonics.insert(operation.mnemonic);
            }
        }
    }
    return mnemonics;
}

} // namespace

bool failsWithout(std::string_view mnemonic, const Program& program, const Launcher& launch, const Check& check) {
    KernelImage image = program.image();
    for (ListedInstruction& instruction : image.listing) {
        const std::string text = instruction.text;
        for (const Operation& operation : operationsOf(text)) {
            if (operation.mnemonic == mnemonic) {
                instruction.text.replace(instruction.text.find(operation.text), operation.text.size(), operation.idle);
            }
        }
    }
    return !passes(check, launch(Program(std::move(image))).output);
}

void checkOutput(const Program& program, const Launcher& launch, const Check& check) {
    EXPECT_TRUE(ledger().isInValueTest) << "this test must be a VALUE_TEST";
    const Result result = launch(program);
    if (!result.outcome.passed()) {
        ADD_FAILURE() << result.findings();
    } else if (!passes(check, result.output)) {
        check(result.output);
    } else {
        for (const std::string& mnemonic : untestedIn(program.image(), result.outcome)) {
            if (failsWithout(mnemonic, program, launch, check)) {
                ledger().tested.insert(findOpcode(program.image().target, mnemonic));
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
    if (hasPassed_) {
        return;
    }
    ledger().isInValueTest = true;
    EXPECT_NO_THROW(body_());
    ledger().isInValueTest = false;
    hasPassed_ = !::testing::Test::HasFailure();
}

void ValueTest::runAll() {
    for (ValueTest* test : ledger().tests) {
        test->run();
    }
}

bool hasTestedValues(const Emulation& opcode) {
    return ledger().tested.contains(&opcode);
}

} // namespace kernelpin::emulator::testing
