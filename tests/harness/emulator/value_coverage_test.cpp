// No opcode may have behaviour without a test of its values.

#include "harness/emulator/isa/decode_kernel.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/llvm.hpp"
#include "tests/harness/emulator/value_test.hpp"
#include "tests/harness/emulator/valueless_opcodes.hpp"

#include <fmt/format.h>

#include <set>

namespace kernelpin::emulator::testing {
namespace {

/// Opcodes are registered by families, which may include names that no target has. The assembler knows which do exist.
std::vector<std::string> existingOn(Target target, const std::vector<std::string>& mnemonics) {
    const support::TemporaryFolder folder;
    const std::string path = folder.path() / "names.s";
    support::writeFile(path, fmt::format("{}\n", fmt::join(mnemonics, "\n")));
    const std::string errors =
        toolchain::Llvm()
            .run("llvm-mc", {"-triple=amdgcn-amd-amdhsa", fmt::format("-mcpu={}", nameOf(target)), path})
            .err;
    std::vector<std::string> existing;
    for (std::size_t index = 0; index < mnemonics.size(); ++index) {
        const auto says = [&](std::string_view error) {
            return errors.find(fmt::format("names.s:{}:1: error: {}", index + 1, error)) != std::string::npos;
        };
        if (!says("invalid instruction") && !says("instruction not supported on this GPU")) {
            existing.push_back(mnemonics[index]);
        }
    }
    return existing;
}

TEST(ValueCoverage, AnOpcodeCountsOnlyIfTheComparisonDependsOnIt) {
    const Program program = assemble({R"(v_add_u32 v2, 7, v0
                                         v_sub_u32 v3, 9, v0
                                         v_xor_b32 v4, 5, v0
                                         s_branch 1
                                         v_not_b32 v2, v2
                                         buffer_store_dwordx2 v[2:3], off, s[8:11], 0)"});
    const Launcher launch = [](const Program& variant) { return run(variant, {.threads = 1}); };
    const Check check = [](const Dwords& output) { EXPECT_EQ(output[0], 7U); };
    EXPECT_TRUE(failsWithout("v_add_u32", program, launch, check));
    EXPECT_TRUE(failsWithout("s_branch", program, launch, check));
    EXPECT_FALSE(failsWithout("v_sub_u32", program, launch, check)) << "stored, but not compared";
    EXPECT_FALSE(failsWithout("v_xor_b32", program, launch, check)) << "run, but not stored";
    EXPECT_FALSE(failsWithout("v_not_b32", program, launch, check)) << "not run";
}

TEST(ValueCoverage, EachOpcodeWithBehaviourHasATestOfItsValues) {
    ValueTest::runAll();
    for (const Target target : tableTargets) {
        std::set<std::string> untested;
        for (const Emulation& opcode : allOpcodes()) {
            if (findOpcode(target, opcode.mnemonic) == &opcode && !hasTestedValues(opcode) &&
                !hasNoValues(opcode.mnemonic)) {
                untested.insert(opcode.mnemonic);
            }
        }
        const std::vector<std::string> existing = existingOn(target, {untested.begin(), untested.end()});
        EXPECT_TRUE(existing.empty()) << fmt::format("no VALUE_TEST depends on these {} opcodes of {}: {}",
                                                     existing.size(), nameOf(target), fmt::join(existing, " "));
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
