// What a full disk, a kill, a second process and names from input can do to the files that people keep.
#include "harness/corpus/corpus.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/folder_lock.hpp"
#include "harness/support/process.hpp"
#include "tests/library/library_workspace.hpp"

#include <csignal>
#include <fstream>
#include <future>
#include <sys/resource.h>

namespace kernelpin::tests {
namespace {
namespace fs = std::filesystem;
using support::readFile;
using support::writeFile;
using testing::ElementsAre;
using testing::HasSubstr;

/// While it lives, a write past this many bytes fails, as on a full disk.
class FullDisk {
public:
    explicit FullDisk(rlim_t bytes) : handler_(std::signal(SIGXFSZ, SIG_IGN)) {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit limit{bytes, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limit);
    }
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;

private:
    sighandler_t handler_;
    rlimit before_{};
};

constexpr std::string_view smallCase = "baselines/a.yaml.gfx942.problem0.json";

class Faults : public LibraryWorkspace {
protected:
    /// Leaves two baselines out of date. The first to be written is the smaller.
    void outdateTwoBaselines() {
        writeFile("corpus/a.yaml", configText("", "DepthU: [64]"));
        writeFile("corpus/b.yaml", configText("", "DepthU: [64, 128, 256]"));
        ASSERT_TRUE(ends(accept(), 0));
        tamperWithCode("s_endpgm", "s_nop 1\ns_endpgm");
    }

    static rlim_t roomForTheFirst() { return fs::file_size(smallCase) + 100; }

    Result runOnFullDisk(const std::vector<std::string>& arguments) {
        const FullDisk disk(16);
        return run(arguments);
    }
};

TEST_F(Faults, AcceptOnAFullDiskChangesNothing) {
    outdateTwoBaselines();
    const auto before = filesIn("baselines");
    {
        const FullDisk disk(roomForTheFirst());
        EXPECT_THAT([&] { accept(); }, testing::ThrowsMessage<std::runtime_error>(
                                           HasSubstr("b.yaml.gfx942.problem0.json: cannot write: File too large")));
    }
    EXPECT_EQ(filesIn("baselines"), before);
}

TEST_F(Faults, AcceptKilledWhileItWritesLeavesNothingForCheckOrGit) {
    outdateTwoBaselines();
    support::runProcess({"git", "init"});
    const auto untracked = [] {
        return support::runProcess({"git", "ls-files", "--others", "--exclude-standard"}).out;
    };
    const std::string before = untracked() + readFile(smallCase);
    ASSERT_THAT(before, HasSubstr(smallCase));
    const auto acceptUntilKilled = [&] {
        const FullDisk disk(roomForTheFirst());
        std::signal(SIGXFSZ, [](int /*signal*/) { std::raise(SIGKILL); });
        accept();
    };
    EXPECT_EXIT(acceptUntilKilled(), testing::KilledBySignal(SIGKILL), "");
    EXPECT_GT(filesIn("baselines").size(), 2);
    EXPECT_EQ(untracked() + readFile(smallCase), before);

    tamper([](Kernel& /*kernel*/) {});
    EXPECT_TRUE(ends(check(), 0));
    EXPECT_TRUE(ends(accept(), 0));
    EXPECT_EQ(filesIn("baselines").size(), 2);
}

/// Tells another thread of the first flush.
class FlushSignal : public std::stringbuf {
public:
    std::promise<void> flushed;

private:
    int sync() override {
        if (!std::exchange(wasFlushed_, true)) {
            flushed.set_value();
        }
        return 0;
    }

    bool wasFlushed_ = false;
};

TEST_F(Faults, ASecondAcceptWaitsAndBuildsOnTheFirst) {
    writeFile("corpus/a.yaml", configText());
    ASSERT_TRUE(ends(run({"accept", "--no-verify", "--sample", "1", "--reason", "first", "--baselines", "first"}), 0));
    FlushSignal notices;
    std::ostream err(&notices);
    std::ostringstream out;
    std::future<cli::ExitStatus> second;
    {
        const support::FolderLock first("baselines", out);
        second = std::async([&] { return cli::run({"accept", "--no-verify", "--reason", "second"}, {out, err}); });
        ASSERT_EQ(notices.flushed.get_future().wait_for(std::chrono::minutes(1)), std::future_status::ready);
        fs::copy("first", "baselines");
    }
    EXPECT_EQ(second.get(), cli::ExitStatus::Success);
    EXPECT_THAT(notices.str(), HasSubstr("baselines: waiting"));
    EXPECT_EQ(filesIn("baselines"), filesIn("first"));
}

TEST_F(Faults, DraftsInUseAreNotTakenForAbandoned) {
    support::Drafts first(".");
    first.add("a", "1");
    support::saveFile("b", "2");
    first.publish();
    EXPECT_EQ(readFile("a") + readFile("b"), "12");
}

TEST_F(Faults, OtherCommandsOnAFullDiskChangeNothing) {
    writeFile("corpus/a.yaml", configText("", "DepthU: ['64']"));
    writeFile("report.json", R"({"files": [{"filename": "a.cpp", "line_covered": 1, "line_total": 2}]})");
    ASSERT_TRUE(ends(run({"coverage", "raise", "--report", "report.json", "--floors", "floors.json"}), 0));
    writeFile("report.json", R"({"files": [{"filename": "a.cpp", "line_covered": 2, "line_total": 2}]})");
    writeFile("worse.json", R"({"files": [{"filename": "a.cpp", "line_covered": 0, "line_total": 2}]})");
    write("a.yaml", {});
    ASSERT_TRUE(ends(create(), 0));
    const auto before = filesIn(".");
    for (const std::vector<std::string>& arguments : std::vector<std::vector<std::string>>{
             {"lint", "--fix", "corpus"},
             {"coverage", "raise", "--report", "report.json", "--floors", "floors.json"},
             {"coverage", "lower", "a.cpp", "--reason", "a test", "--report", "worse.json", "--floors", "floors.json"},
             {"check", "--no-verify", "--json", "report.json"},
             {"check", "--no-verify", "--save", "saved"},
             {"generate", "corpus/a.yaml", "--arch", "gfx942", "-o", "kernels"},
             {"library", "create", "logic", "out"}}) {
        EXPECT_TRUE(ends(runOnFullDisk(arguments), 2, {"cannot write: File too large"})) << arguments[0];
        EXPECT_EQ(filesIn("."), before) << arguments[0];
    }
}

TEST_F(Faults, AResultThatCannotBeWrittenIsAnError) {
    std::ofstream full("/dev/full");
    std::ostringstream err;
    EXPECT_EQ(cli::run({"--version"}, {full, err}), cli::ExitStatus::BadInput);
    EXPECT_THAT(err.str(), HasSubstr("cannot write to standard output"));

    writeFile("corpus/a.yaml", configText());
    fs::create_symlink("/dev/full", "full");
    EXPECT_TRUE(ends(run({"lint", "corpus", "--json", "full"}), 2, {"full: cannot write: No space left"}));
}

TEST_F(Faults, ASelectionCannotNameABaselineOutsideTheFolder) {
    writeFile("corpus/a.yaml", configText());
    const corpus::Case chosen = corpus::loadCorpus("corpus").cases.at(0);
    for (const std::string& file : {std::string("../corpus/a.yaml"), fs::absolute("corpus/a.yaml").string()}) {
        writeFile("chosen.json", fmt::format(R"({{"format": 1, "folder": "corpus", "cases": [{{"file": "{}",
            "target": "gfx942", "problem": 0, "group": 0, "fingerprint": "{}"}}]}})",
                                             file, chosen.fingerprint()));
        EXPECT_TRUE(ends(run({"accept", "--no-verify", "--corpus", "chosen.json", "--reason", "a test"}), 2,
                         {"outside baselines"}));
        EXPECT_TRUE(
            ends(run({"check", "--no-verify", "--corpus", "chosen.json", "--save", "saved"}), 2, {"outside saved"}));
        EXPECT_THAT(namesIn("."), ElementsAre("chosen.json", "corpus/a.yaml"));
    }
}

TEST_F(Faults, LinksAmongTheBaselinesLeadNoWriteOutside) {
    writeFile("corpus/a.yaml", configText());
    writeFile("theirs/kept.lst", "theirs");
    fs::create_directory("baselines");
    fs::create_symlink("../theirs/kept.lst", smallCase);
    EXPECT_TRUE(ends(accept(), 0));

    fs::create_directory_symlink("../theirs", fs::path(smallCase).replace_extension(".assembly"));
    writeFile("corpus/a.yaml", configText("", "DepthU: [64]"));
    EXPECT_TRUE(ends(run({"accept", "--no-verify", "--reason", "a test"}), 2, {"outside baselines"}));
    fs::rename("corpus/a.yaml", "corpus/b.yaml");
    EXPECT_TRUE(ends(accept(), 0, {"1 pruned"}));

    fs::create_directory_symlink("../theirs", "baselines/linked");
    writeFile("corpus/linked/c.yaml", configText());
    EXPECT_TRUE(ends(run({"accept", "--no-verify", "--reason", "a test"}), 2, {"outside baselines"}));
    EXPECT_THAT(filesIn("theirs"), ElementsAre(testing::Pair("kept.lst", "theirs")));
}

TEST_F(Faults, ABaselineIsPrunedByItsPlaceAndNotByTheCaseThatItNames) {
    writeFile("corpus/a.yaml", configText());
    ASSERT_TRUE(ends(accept(), 0));
    writeFile("baselines/orphan.json", replaceAll(readFile(smallCase), "a.yaml:gfx942:problem0", "../theirs"));
    writeFile("theirs.json", "theirs");
    EXPECT_TRUE(ends(accept(), 0, {"1 pruned"}));
    EXPECT_EQ(readFile("theirs.json"), "theirs");
}

TEST_F(Faults, NamesInLogicFilesAndManifestsStayInTheLibrary) {
    write("a.yaml", {.solutionKeys = {", SolutionNameMin: ../../x, KernelNameMin: ../../x"}});
    write("b.yaml", {.architecture = "../../gfx942"});
    EXPECT_TRUE(ends(create({"--keep-going"}), 0));
    EXPECT_THAT(namesIn("."),
                testing::Each(testing::AnyOf(testing::StartsWith("logic/"), testing::StartsWith("out/library/"))));

    writeFile("out/theirs", "theirs");
    std::ofstream(fs::path("out/library") / library::manifestName, std::ios::app) << "../theirs\n";
    EXPECT_TRUE(ends(create({"--keep-going"}), 2, {"a file of this folder"}));
    EXPECT_EQ(readFile("out/theirs"), "theirs");
}

TEST_F(Faults, TooManyCandidatesInAFileAreRefusedUnlessSampled) {
    std::string values = "2";
    for (int value = 3; value <= 801; ++value) {
        values += fmt::format(", {}", value);
    }
    writeFile("a.yaml", fmt::format("BenchmarkProblems: [[{{DataType: s}}, &group {{ForkParameters: "
                                    "[DepthU: &values [{}], WorkGroupMapping: *values]}}, *group]]",
                                    values));
    EXPECT_TRUE(ends(run({"generate", "a.yaml", "--arch", "gfx942", "-o", "out"}), 2,
                     {"a.yaml: 1280000 candidates on gfx942 are more than the 1000000"}));
    EXPECT_TRUE(ends(run({"generate", "a.yaml", "--arch", "gfx942", "-o", "out", "--sample", "1"}), 0));
}

TEST_F(Faults, FilesPastTheirSizeLimitAreRefused) {
    constexpr std::size_t limit = 256 << 20;
    write("a.yaml", {});
    for (const char* name : {"logic/a.yaml", "a.json", "a.s"}) {
        std::ofstream(name, std::ios::app).close();
        fs::resize_file(name, limit + 1);
    }
    constexpr std::string_view sizes = "can have at most 268435456 bytes (256 MiB), and this has 268435457";
    EXPECT_TRUE(ends(create(), 2, {"a.yaml: a logic file", sizes}));
    EXPECT_TRUE(ends(run({"merge", "a.json"}), 2, {"a.json: a JSON file", sizes}));
    EXPECT_TRUE(ends(run({"verify", "a.s"}), 2, {"a.s: a kernel file", sizes}));
}

TEST_F(Faults, ALogicFileOfTooManySolutionsIsRefused) {
    std::string text = "[{MinimumRequiredVersion: 4.33.0}, a, gfx942, [], {DataType: 0}, [";
    for (int count = 0; count <= 100'000; ++count) {
        text += "{},";
    }
    writeFile("logic/a.yaml", text);
    EXPECT_TRUE(ends(create(), 2, {"a.yaml:1:", "over 100000 solutions"}));
}

} // namespace
} // namespace kernelpin::tests
