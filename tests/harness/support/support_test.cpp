#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/leftovers.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"

#include <csignal>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/stat.h>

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

TEST(Files, BothWritersMakeFoldersAndReplaceLinks) {
    for (const auto write : {writeFile, saveFile}) {
        const TemporaryFolder folder;
        const auto path = folder.path() / "new" / "file";
        write(path, "the old content");
        write(path, "new");
        EXPECT_EQ(std::distance(std::filesystem::directory_iterator(path.parent_path()), {}), 1);
        std::filesystem::create_symlink(path, folder.path() / "link");
        write(folder.path() / "link", "other");
        EXPECT_EQ(readFile(path) + readFile(folder.path() / "link"), "newother");
    }
}

TEST(Drafts, FilesAndFoldersKeepTheirPermissions) {
    namespace fs = std::filesystem;
    const TemporaryFolder folder;
    const fs::path& top = folder.path();
    writeFile(top / "file", "old");
    writeFile(top / "folder/old", "old");
    const fs::perms own = fs::perms::owner_all | fs::perms::group_exec;
    fs::permissions(top / "file", own);
    fs::permissions(top / "folder", own);
    Drafts drafts(top);
    drafts.add(top / "file", "new");
    writeFile(drafts.addFolder(top / "folder") / "new", "new");
    EXPECT_EQ(readFile(top / "file") + readFile(top / "folder/old"), "oldold");
    drafts.publish();
    EXPECT_EQ(readFile(top / "file") + readFile(top / "folder/new"), "newnew");
    EXPECT_FALSE(fs::exists(top / "folder/old"));
    EXPECT_EQ(fs::status(top / "file").permissions(), own);
    EXPECT_EQ(fs::status(top / "folder").permissions(), own);
}

TEST(Drafts, ASignalLeavesNone) {
    const TemporaryFolder folder;
    const auto interrupt = [&] {
        Leftovers().dropFolder(folder.path());
        cleanUpOnSignals();
        Drafts drafts(folder.path());
        drafts.add(folder.path() / "file", "new");
        kill(getpid(), SIGTERM);
        pause();
    };
    EXPECT_EXIT(interrupt(), testing::KilledBySignal(SIGTERM), "");
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

TEST(Files, ErrorsNameTheFileAndTheCause) {
    const TemporaryFolder folder;
    EXPECT_THAT([&] { readFile(folder.path() / "absent"); },
                ThrowsMessage<InputError>(HasSubstr("absent: cannot read: No such file")));
    EXPECT_THAT([&] { writeFile(folder.path(), ""); }, ThrowsMessage<InputError>(HasSubstr("cannot write")));
}

template <typename Work>
std::string refusalOf(Work work) {
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no refusal";
}

TEST(Files, OnlyRegularFilesWithinTheLimitAreRead) {
    const TemporaryFolder folder;
    const auto path = folder.path() / "large";
    writeFile(path, "12345");
    EXPECT_EQ(readFile(path, {"a sample", 5}), "12345");
    EXPECT_THAT(refusalOf([&] { readFile(path, {"a sample", 4}); }),
                HasSubstr("large: a sample can have at most 4 bytes"));
    std::filesystem::resize_file(path, anyFile.bytes + 1);
    EXPECT_THAT(refusalOf([&] { readFile(path); }), HasSubstr("(1024 MiB), and this has 1073741825"));
    ASSERT_EQ(mkfifo((folder.path() / "pipe").c_str(), S_IRWXU), 0);
    EXPECT_THAT(refusalOf([&] { readFile(folder.path() / "pipe"); }), HasSubstr("a pipe or a device"));
    EXPECT_THAT(refusalOf([] { readFile("/dev/zero"); }), HasSubstr("a pipe or a device"));
}

TEST(Json, InputPastALimitIsRefused) {
    EXPECT_TRUE(parseJson(std::string(maxJsonNesting, '[') + std::string(maxJsonNesting, ']')).is_array());
    EXPECT_EQ(refusalOf([] { parseJson(std::string(1 << 20, '[')); }), "it has over 32 levels of nesting");
    std::string keys = "{";
    for (std::size_t count = 0; count <= maxJsonKeys; ++count) {
        keys += R"("a": 1,)";
    }
    EXPECT_EQ(refusalOf([&] { parseJson(keys); }), "it has over 10000 keys in one object");
    constexpr char listOfOne = '\x91';
    EXPECT_EQ(refusalOf([] { readMessagePack(std::string(1 << 20, listOfOne), 100); }),
              "it has over 32 levels of nesting");
    EXPECT_EQ(refusalOf([] { readMessagePack("\x93\x01\x02\x03", 3); }), "it has over 3 values");
}

} // namespace
} // namespace kernelpin::support
