// Sizes at and around the limits of a library's kernels.
#include "tests/library/library_workspace.hpp"

#include <fmt/format.h>
#include <random>
#include <regex>

namespace kernelpin::tests {
namespace {

using LibraryReach = LibraryWorkspace;

/// The largest size along one axis that the tile of `LogicText` is offered, when the others are small.
struct Edge {
    const char* target;
    int axis;
    std::int64_t largest;
};

constexpr std::int64_t tile = 16;
constexpr std::int64_t longestColumn = (std::int64_t{1} << 32) / (tile * 2) - 1;
constexpr std::int64_t widestGrid = (1 << 26) - 1;

TEST_F(LibraryReach, IsRightUpToEachLimitAndOffersNothingBeyond) {
    write("cdna.yaml", {.matching = "GridBased"});
    write("rdna.yaml", {.architecture = "gfx1201", .solutionKeys = {", WavefrontSize: 32"}, .matching = "GridBased"});
    ASSERT_TRUE(ends(create(), 0));

    std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
    const auto upTo = [&](std::int64_t most) { return 1 + static_cast<std::int64_t>(random() % most); };
    for (const auto& [target, axis, largest] :
         {Edge{"gfx942", 0, longestColumn}, Edge{"gfx942", 1, widestGrid * tile}, Edge{"gfx942", 2, widestGrid},
          Edge{"gfx1201", 0, longestColumn}, Edge{"gfx1201", 1, tile << 16}, Edge{"gfx1201", 2, 1 << 16}}) {
        for (const std::int64_t length :
             {largest / 2 + upTo(largest / 2), largest, largest + 1, largest + upTo(largest)}) {
            std::array<std::int64_t, 4> size{upTo(tile), upTo(tile), 1, upTo(40)};
            size.at(axis) = length;
            const std::string text = fmt::to_string(fmt::join(size, ","));
            const Result result = select({"--arch", target, "--transA", "T", "--beta", "1", "--size", text, "--run"});
            EXPECT_TRUE(length <= largest ? ends(result, 0, {"run          passed"})
                                          : ends(result, 1, {"solution     none", "[SizeLessThan]"}))
                << target << ' ' << text;
        }
    }
}

TEST_F(LibraryReach, NamesANumberThatNoArgumentHolds) {
    write("one.yaml", {});
    ASSERT_TRUE(ends(create(), 0));
    EXPECT_TRUE(ends(select({"--size", "1,4294967296,1,1"}), 2, {"--sizen: Value 4294967296 not in range"}));
    EXPECT_TRUE(ends(select({"--size", "1,1,1,1", "--ldd", "4294967296"}), 2, {"--ldd: Value"}));
}

TEST_F(LibraryReach, HoldsALibraryWithoutLimitsToSpansOf2GiB) {
    write("one.yaml", {.matching = "GridBased"});
    ASSERT_TRUE(ends(create({"--library-format", "yaml"}), 0));
    const auto ask = [&](const std::string& size) { return select({"--transA", "T", "--size", size}); };
    EXPECT_TRUE(ends(ask("67108864,1,1,1"), 0));
    EXPECT_THAT(verify().output, testing::Not(testing::HasSubstr("warning")));

    const std::filesystem::path master = "out/library/TensileLibrary.yaml";
    support::writeFile(master, std::regex_replace(support::readFile(master), std::regex(".*SizeLessThan.*\n"), ""));
    EXPECT_TRUE(ends(ask("67108863,1,1,1"), 0));
    EXPECT_TRUE(ends(ask("67108864,1,1,1"), 1, {"as its kernel declares no limits"}));
    EXPECT_THAT(verify().output, testing::HasSubstr("warning: the predicates of 1 solution admit sizes"));
}

} // namespace
} // namespace kernelpin::tests
