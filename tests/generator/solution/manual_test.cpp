#include "generator/solution/rejection.hpp"

#include <fmt/core.h>
#include <fstream>
#include <gmock/gmock.h>

namespace kernelpin::solution {
namespace {

TEST(Manual, ListsEveryRejection) {
    std::ifstream page("docs/config-authors/diagnostics.md");
    const std::string text(std::istreambuf_iterator<char>(page), {});
    for (const RejectionInfo& info : allRejections()) {
        EXPECT_THAT(text, testing::HasSubstr(fmt::format("| `{}` | {} |\n", info.code, info.meaning)));
    }
}

} // namespace
} // namespace kernelpin::solution
