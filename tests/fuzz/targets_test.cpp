// A short, seeded run of each fuzz target, so that every build notices a reader that crashes or names no file.
#include "tests/fuzz/garble.hpp"
#include "tests/fuzz/target.hpp"

#include <gtest/gtest.h>
#include <set>

namespace kernelpin::fuzz {
namespace {

class Garbled : public testing::TestWithParam<const Target*> {};

TEST_P(Garbled, InputGetsAnAnswer) {
    constexpr std::size_t breadth = 6;
    constexpr std::uint32_t faults = 300;
    const Target& target = *GetParam();
    const Inputs seeds = target.seeds(breadth);
    ASSERT_FALSE(seeds.empty());
    std::set<std::string> soundAnswers;
    for (const std::string& seed : seeds) {
        soundAnswers.insert(target.read(seed));
    }
    std::uint32_t noticed = 0;
    for (std::uint32_t fault = 0; fault < faults; ++fault) {
        const std::string input = garbled(seeds[fault % seeds.size()], seeds[fault / 2 % seeds.size()], fault);
        std::string answer;
        ASSERT_NO_THROW(answer = target.read(input)) << "fault " << fault << ":\n" << input;
        noticed += soundAnswers.contains(answer) ? 0 : 1;
    }
    // A target whose faults change few answers is not reaching its readers.
    EXPECT_GT(noticed, faults / 5);
}

INSTANTIATE_TEST_SUITE_P(Fuzz, Garbled, testing::ValuesIn(allTargets()), [](const auto& each) {
    std::string name(each.param->name);
    std::erase(name, '-');
    return name;
});

} // namespace
} // namespace kernelpin::fuzz
