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

TEST(ValueCoverage, EachOpcodeWithBehaviourHasATestOfItsValues) {
    ValueTest::runTheRest();
    for (const Target target : mainTargets) {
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
