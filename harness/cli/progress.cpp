#include "harness/cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>
#include <fmt/core.h>
#include <memory>

namespace kernelpin::cli {
namespace {

constexpr std::chrono::seconds firstDrawDelay{1};
constexpr std::chrono::milliseconds redrawInterval{200};
constexpr std::chrono::seconds sampleInterval{1};
/// The time left follows the recent rate, since cached work goes much faster than the rest.
constexpr std::chrono::seconds rateWindow{60};

/// "1:05", or "2:01:05".
std::string clockTime(double seconds) {
    const long whole = std::lround(seconds);
    return whole < 3600 ? fmt::format("{}:{:02}", whole / 60, whole % 60)
                        : fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

double secondsBetween(ProgressBar::Time first, ProgressBar::Time last) {
    return std::chrono::duration<double>(last - first).count();
}

} // namespace

std::string ProgressBar::Activity::line(Time now) const {
    std::string taken = fmt::format("{}, {} so far", name, clockTime(secondsBetween(start, now)));
    if (samples.empty()) {
        return taken;
    }
    constexpr std::size_t width = 24;
    const std::string bar = fmt::format("[{:<{}}] {:>3}% ", std::string(static_cast<std::size_t>(share * width), '#'),
                                        width, static_cast<int>(share * 100));
    const Sample& oldest = samples.front();
    if (share <= oldest.share || now - oldest.time < sampleInterval) {
        return bar + taken;
    }
    const double left = secondsBetween(oldest.time, now) * (1 - share) / (share - oldest.share);
    return fmt::format("{}{}, {} left", bar, name, clockTime(std::max(left, 1.0)));
}

ProgressBar::ProgressBar(std::ostream& terminal, std::ostream& results, std::function<Time()> now)
    : terminal_(terminal), results_(results), now_(std::move(now)), due_(now_() + firstDrawDelay) {}

ProgressBar::~ProgressBar() {
    erase();
}

support::Progress ProgressBar::start(std::string name) {
    std::unique_lock lock(mutex_);
    const auto activity = activities_.insert(activities_.begin(), {std::move(name), now_()});
    lock.unlock();
    const std::shared_ptr<Activity> lifetime(&*activity, [this, activity](Activity* /*ended*/) {
        const std::scoped_lock ending(mutex_);
        activities_.erase(activity);
        erase();
    });
    return [this, activity, lifetime](std::size_t done, std::size_t total) {
        report(activity, done >= total ? 1 : static_cast<double>(done) / static_cast<double>(total));
    };
}

void ProgressBar::report(std::list<Activity>::iterator activity, double share) {
    const std::scoped_lock lock(mutex_);
    const Time now = now_();
    std::list<Sample>& samples = activity->samples;
    if (share < activity->share) { // It has begun again, on other items.
        samples.clear();
    }
    activity->share = share;
    if (samples.empty() || now - samples.back().time >= sampleInterval) {
        samples.push_back({now, share});
    }
    while (samples.size() > 2 && now - samples.front().time > rateWindow) {
        samples.pop_front();
    }
    activities_.splice(activities_.begin(), activities_, activity);
    drawIfDue(now);
}

void ProgressBar::refresh() {
    const std::scoped_lock lock(mutex_);
    drawIfDue(now_());
}

std::jthread ProgressBar::keepFresh() {
    return std::jthread([this](const std::stop_token& stop) {
        std::condition_variable_any pause;
        std::unique_lock lock(mutex_);
        while (!pause.wait_for(lock, stop, redrawInterval, [&] { return stop.stop_requested(); })) {
            drawIfDue(now_());
        }
    });
}

void ProgressBar::drawIfDue(Time now) {
    const auto shown = std::ranges::find_if(activities_, [](const Activity& each) { return each.share < 1; });
    if (shown == activities_.end()) {
        erase();
    } else if (now >= due_ && !isInLine_) {
        results_.flush();
        // Wrapping is off meanwhile: on a narrow terminal, a line that wrapped could not be erased.
        terminal_ << fmt::format("\r\033[?7l{}\033[K\033[?7h", shown->line(now)) << std::flush;
        isDrawn_ = true;
        due_ = now + redrawInterval;
    }
}

void ProgressBar::erase() {
    if (isDrawn_) {
        terminal_ << "\r\033[K" << std::flush;
        isDrawn_ = false;
    }
}

std::streamsize ProgressBar::Bypass::xsputn(const char* text, std::streamsize count) {
    const std::scoped_lock lock(bar_.mutex_);
    if (count > 0) {
        bar_.erase();
        bar_.isInLine_ = text[count - 1] != '\n';
        // The text may yet have to pass through `tee`.
        bar_.due_ = std::max(bar_.due_, bar_.now_() + redrawInterval);
    }
    return target_.write(text, count) ? count : 0;
}

int ProgressBar::Bypass::overflow(int character) {
    const char byte = static_cast<char>(character);
    return character == EOF || xsputn(&byte, 1) == 1 ? 0 : EOF;
}

int ProgressBar::Bypass::sync() {
    const std::scoped_lock lock(bar_.mutex_);
    return target_.flush() ? 0 : -1;
}

support::Progress progressLine(const Console& console, std::string activity, bool isQuiet) {
    return isQuiet || console.bar == nullptr ? support::Progress() : console.bar->start(std::move(activity));
}

} // namespace kernelpin::cli
