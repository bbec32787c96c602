#include "generator/config/read_config.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/excerpt.hpp"
#include "harness/corpus/sample.hpp"

#include <gmock/gmock.h>

namespace kernelpin::corpus {
namespace {

using config::Node;

TEST(Excerpt, HasTheCandidatesThatOurReaderFindsAtItsIndices) {
    std::size_t compared = 0;
    for (const std::filesystem::path& path : findConfigs("corpus")) {
        if (isLogicFile(path)) {
            continue;
        }
        const Node::Pointer root = config::parseDocument(readConfigText(path));
        const config::Config whole = config::readConfig(*root);
        for (const GroupOutline& group : outlineOf(*root)) {
            const config::Fork& fork = whole.problems.at(group.problem).groups.at(group.group).fork;
            ASSERT_EQ(group.size(), fork.size()) << path;
            const std::vector<std::uint64_t> indices = sampleOf("", group.size(), 3);
            const Excerpt excerpt = excerptOf(group, indices);
            const config::Config narrowed =
                config::readConfig(*config::parseDocument(corpus::configText(*root, {&excerpt, 1})));
            EXPECT_EQ(narrowed.problems.at(0).type, whole.problems[group.problem].type) << path;
            const config::Fork& sample = narrowed.problems[0].groups.at(0).fork;
            ASSERT_EQ(sample.size(), indices.size()) << path;
            for (std::size_t at = 0; at < indices.size(); ++at, ++compared) {
                EXPECT_EQ(toString(sample.at(at).settings), toString(fork.at(indices[at]).settings)) << path;
            }
        }
    }
    EXPECT_GT(compared, 100);
}

TEST(Excerpt, KeepsSpellingsAndKeysThatNoTableHas) {
    const Node::Pointer root = config::parseDocument(R"(Shared: &type {DataType: h, Odd: "1"}
BenchmarkProblems:
  - - {<<: *type, Empty: ""}
    - BenchmarkCommonParameters: [KernelLanguage: [Assembly]]
      ForkParameters: [SourceSwap: [0, yes], Shape: [[1, 2], [3, 4]]]
      CustomKernels: [by_hand]
      InternalSupportParams: {KernArgsVersion: 0}
      JoinParameters:
)");
    const GroupOutline group = outlineOf(*root).at(0);
    EXPECT_EQ(group.keyAt(1), "Shape=[1,2] SourceSwap=1");
    EXPECT_EQ(group.keyAt(4), "CustomKernels=by_hand");
    const auto textOf = [&](const std::vector<std::uint64_t>& indices) {
        const Excerpt excerpt = excerptOf(group, indices);
        return corpus::configText(*root, {&excerpt, 1});
    };
    EXPECT_EQ(textOf({1, 2}), R"(Shared: {DataType: h, Odd: "1"}
BenchmarkProblems:
- - DataType: h
    Odd: "1"
    Empty: ""
  - BenchmarkCommonParameters:
    - KernelLanguage: [Assembly]
    ForkParameters:
    - Groups:
      - - SourceSwap: yes
          Shape: [1, 2]
        - SourceSwap: 0
          Shape: [3, 4]
    JoinParameters: null
)");
    EXPECT_THAT(textOf({2, 3}), testing::HasSubstr("- Shape: [[3, 4]]\n    - SourceSwap: [0, yes]\n"));
    EXPECT_THAT(textOf({4}), testing::HasSubstr("ForkParameters: null\n    CustomKernels: [by_hand]\n    Internal"));
}

} // namespace
} // namespace kernelpin::corpus
