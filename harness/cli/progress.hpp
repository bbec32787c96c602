#pragma once

#include "harness/cli/program.hpp"
#include "harness/support/progress.hpp"

#include <chrono>
#include <functional>
#include <list>
#include <mutex>
#include <ostream>
#include <string>
#include <thread>

namespace kernelpin::cli {

/// Keeps "[#####     ]  50% verifying, 1:05 left" on the terminal's last line, once a run has lasted a second.
class ProgressBar {
public:
    using Time = std::chrono::steady_clock::time_point;

    /// `results` may go to the same terminal.
    ProgressBar(std::ostream& terminal, std::ostream& results,
                std::function<Time()> now = std::chrono::steady_clock::now);
    ~ProgressBar();
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;

    /// The activity lasts until it is done, or its callback is destroyed. Of several, the last to report is shown.
    /// One that reports nothing shows the time that it has taken.
    support::Progress start(std::string name);
    /// Draws the line, if that is due.
    void refresh();
    /// A thread that calls `refresh` for as long as it is kept.
    std::jthread keepFresh();

    /// All other output goes through one of these, which takes the bar out of its way.
    class Bypass : private std::streambuf, public std::ostream {
    public:
        Bypass(ProgressBar& bar, std::ostream& target) : std::ostream(this), bar_(bar), target_(target) {}

    private:
        int overflow(int character) override;
        std::streamsize xsputn(const char* text, std::streamsize count) override;
        int sync() override;

        ProgressBar& bar_;
        std::ostream& target_;
    };

private:
    struct Sample {
        Time time;
        double share = 0;
    };
    struct Activity {
        std::string name;
        Time start;
        std::list<Sample> samples; ///< Of the last minute.
        double share = 0;

        std::string line(Time now) const;
    };

    void report(std::list<Activity>::iterator activity, double share);
    void drawIfDue(Time now);
    void erase();

    std::ostream& terminal_;
    std::ostream& results_;
    std::function<Time()> now_;
    std::mutex mutex_;
    std::list<Activity> activities_; ///< The last to report comes first.
    Time due_;
    bool isDrawn_ = false;
    bool isInLine_ = false; ///< Other output, such as a question, has not ended its line.
};

/// Starts an activity on the console's bar. The callback is empty if there is no bar, or the run is quiet.
support::Progress progressLine(const Console& console, std::string activity, bool isQuiet);

} // namespace kernelpin::cli
