#include "harness/cli/progress.hpp"
#include "tests/harness/gate/workspace.hpp"

#include <gmock/gmock.h>
#include <sstream>

namespace kernelpin::cli {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

class Bar : public testing::Test {
protected:
    /// What a terminal would show.
    std::string screen() const {
        std::string lines;
        std::istringstream written(terminal.str() + '\n');
        for (std::string line; std::getline(written, line);) {
            line.erase(0, line.rfind('\r') + 1);
            for (const char* control : {"\033[?7l", "\033[?7h", "\033[K"}) {
                line = tests::replaceAll(line, control, "");
            }
            lines += line + '\n';
        }
        return lines.substr(0, lines.size() - 1);
    }

    std::string screenAfter(std::chrono::milliseconds time) {
        now += time;
        bar.refresh();
        return screen();
    }

    ProgressBar::Time now;
    std::ostringstream terminal;
    ProgressBar bar{terminal, terminal, [this] { return now; }};
};

TEST_F(Bar, AShortRunShowsNothing) {
    const support::Progress progress = bar.start("verifying");
    for (std::size_t done = 1; done <= 9; ++done) {
        now += 100ms;
        progress(done, 9);
    }
    screenAfter(5s);
    EXPECT_EQ(terminal.str(), "");
}

TEST_F(Bar, CachedWorkDoesNotShortenTheTimeLeft) {
    const support::Progress progress = bar.start("verifying");
    progress(500, 1000);
    EXPECT_EQ(screenAfter(2s), "[############            ]  50% verifying, 0:02 so far");
    now += 18s;
    progress(600, 1000);
    EXPECT_EQ(screen(), "[##############          ]  60% verifying, 1:20 left");
    progress(1000, 1000);
    EXPECT_EQ(screen(), "");
}

TEST_F(Bar, TheTimeLeftFollowsTheLastMinute) {
    const support::Progress progress = bar.start("mutating");
    for (std::size_t second = 0; second <= 100; ++second, now += 1s) {
        progress(second < 10 ? 100 * second : 990 + second, 5000);
    }
    EXPECT_THAT(screen(), EndsWith("mutating, 1:05:10 left"));
}

TEST_F(Bar, WorkWithNoCountShowsItsTimeUntilItEnds) {
    support::Progress building = bar.start("building");
    EXPECT_EQ(screenAfter(75s), "building, 1:15 so far");
    building = nullptr;
    EXPECT_EQ(screen(), "");
    EXPECT_EQ(screenAfter(1s), "");
}

TEST_F(Bar, MakesWayForOtherOutputAndForAQuestion) {
    ProgressBar::Bypass out(bar, terminal);
    const support::Progress building = bar.start("building");
    screenAfter(2s);
    out << "a warning" << '\n';
    EXPECT_EQ(screen(), "a warning\n");
    EXPECT_EQ(screenAfter(1s), "a warning\nbuilding, 0:03 so far");
    out << "Accept? ";
    EXPECT_EQ(screenAfter(1s), "a warning\nAccept? ");
}

TEST_F(Bar, PartsAddUpToTheWhole) {
    const support::Progress whole = bar.start("checking");
    now += 1s;
    support::partOf(whole, 2, 2, 4)(1, 2);
    EXPECT_THAT(screen(), HasSubstr(" 75% checking"));
    EXPECT_FALSE(support::partOf({}, 2, 2, 4));
}

class LongRun : public tests::Workspace {
protected:
    /// With a clock on which every step takes a second.
    std::string drawnByCheck(bool isQuiet = false) {
        std::ostringstream out;
        std::ostringstream terminal;
        ProgressBar bar(terminal, out, [now = ProgressBar::Time()]() mutable { return now += 1s; });
        runCheck({options, {.quiet = isQuiet}}, {.out = out, .err = out, .bar = &bar});
        return terminal.str();
    }
};

TEST_F(LongRun, CheckShowsEachStageOfACorpusAndOfAFolder) {
    support::writeFile("corpus/one.yaml", tests::configText());
    options.skipsVerification = false;
    const std::string ofCorpus = drawnByCheck();
    EXPECT_THAT(ofCorpus, HasSubstr("% generating"));
    EXPECT_THAT(ofCorpus, HasSubstr("% verifying"));
    EXPECT_THAT(ofCorpus, EndsWith("\r\033[K"));

    options.skipsVerification = true;
    EXPECT_EQ(drawnByCheck(true), "");
    ASSERT_EQ(run({"generate", "corpus/one.yaml", "--arch", "gfx942", "-o", "kernels"}).status, 0);
    options.kernels = "kernels";
    EXPECT_THAT(drawnByCheck(), HasSubstr(" 50% checking"));
    EXPECT_THAT(check().output, Not(HasSubstr("\r")));
}

} // namespace
} // namespace kernelpin::cli
