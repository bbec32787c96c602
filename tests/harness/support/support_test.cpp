#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"

#include <gmock/gmock.h>

namespace kernelpin::support {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(ParallelFor, VisitsEachIndexOnce) {
    std::vector<int> visits(1000);
    parallelFor(visits.size(), 4, [&](std::size_t index) { ++visits[index]; });
    EXPECT_THAT(visits, testing::Each(1));
}

TEST(ParallelFor, RethrowsTheFirstFailure) {
    const auto work = [](std::size_t index) {
        if (index >= 7) {
            throw InputError("item " + std::to_string(index) + ".");
        }
    };
    EXPECT_THAT([&] { parallelFor(100, 4, work); }, ThrowsMessage<InputError>(HasSubstr("item 7.")));
}

TEST(Files, WriteReplacesTheFileAndLeavesNoDraft) {
    const TemporaryFolder folder;
    const auto path = folder.path() / "new" / "file";
    writeFile(path, "the old content");
    writeFile(path, "new");
    EXPECT_EQ(readFile(path), "new");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT([&] { readFile(folder.path() / "absent"); },
                ThrowsMessage<InputError>(HasSubstr("absent: cannot read: No such file")));
    EXPECT_THAT([&] { writeFile(folder.path(), ""); }, ThrowsMessage<InputError>(HasSubstr("cannot write")));
}

} // namespace
} // namespace kernelpin::support
