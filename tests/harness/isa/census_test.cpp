// How much of each target's instruction set the emulator has.

#include "harness/emulator/emulator.hpp"
#include "harness/isa/statement.hpp"
#include "llvm_forms.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <map>
#include <set>

namespace kernelpin::isa::test {
namespace {

bool isCompute(const LlvmForm& form) {
    return !form.has(Flag::OldImage, Flag::Image, Flag::Sample, Flag::Export, Flag::LdsDirect);
}

class Census : public testing::TestWithParam<Target> {};

TEST_P(Census, MostMnemonicsAreModelled) {
    constexpr std::size_t wave32Byte = 57;
    KernelImage image{.target = GetParam()};
    image.descriptor[wave32Byte] = 4;
    std::set<std::string> mnemonics;
    for (const LlvmForm& form : llvmForms(nameOf(image.target), waveSizeOf(image.target))) {
        if (isCompute(form)) {
            image.listing.push_back({.address = 4 * image.listing.size(), .size = 4, .text = form.text});
            mnemonics.emplace(mnemonicOf(form.text));
        }
    }
    const emulator::Program program(image);
    std::set<std::string_view> missing;
    std::map<std::string_view, const emulator::Gap*> partial;
    for (const emulator::Gap& gap : program.gaps()) {
        const std::string_view mnemonic = mnemonicOf(image.listing[gap.instruction].text);
        if (gap.message.starts_with("the opcode")) {
            missing.insert(mnemonic);
        } else {
            partial.emplace(mnemonic, &gap);
        }
    }
    fmt::print("{} lacks {} of {}: {}\n", nameOf(image.target), missing.size(), mnemonics.size(),
               fmt::join(missing, " "));
    for (const auto& [mnemonic, gap] : partial) {
        fmt::print("  {}: {}\n", image.listing[gap->instruction].text, gap->message);
    }
    EXPECT_LT(3 * missing.size(), 2 * mnemonics.size());
}

INSTANTIATE_TEST_SUITE_P(Census, Census,
                         testing::Values(Target::Gfx90a, Target::Gfx942, Target::Gfx950, Target::Gfx1100,
                                         Target::Gfx1201, Target::Gfx1250),
                         [](const auto& test) { return std::string(nameOf(test.param)); });

} // namespace
} // namespace kernelpin::isa::test
