#include "harness/coverage/report_builder.hpp"

#include "harness/support/error.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/core.h>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

constexpr std::size_t longestPath = 4096;
constexpr std::size_t longestQuote = 40;

fs::path withLinksFollowed(const fs::path& path) {
    std::error_code error;
    const fs::path real = fs::weakly_canonical(path, error);
    return error ? path : real;
}

std::optional<fs::path> below(const fs::path& path, const fs::path& folder) {
    fs::path relative = path.lexically_relative(folder);
    return relative.empty() || *relative.begin() == ".." ? std::nullopt : std::optional(std::move(relative));
}

fs::path absolutePath(const fs::path& path) {
    return isAbsolute(path) ? path : (fs::current_path() / path).lexically_normal();
}

template <typename Number>
std::optional<Number> numberIn(std::string_view text) {
    text = support::trimmed(text);
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

FileCoverage coverageOf(const SourceRecord& record) {
    FileCoverage file;
    for (const auto& [line, wasRun] : record.lines) {
        (wasRun ? file.coveredLines : file.uncoveredLines).insert(line);
    }
    const long covered = std::max(0L, std::ssize(file.coveredLines) - record.surplusLines);
    file.lines = record.statedLines.value_or(Tally{covered, covered + std::ssize(file.uncoveredLines)});
    for (const auto& [name, tally] : record.branches) {
        file.branches += tally;
        const long missed = tally.total - tally.covered;
        if (const auto named = record.missedTargets.find(name.first);
            named != record.missedTargets.end() && std::ssize(named->second) == missed) {
            std::ranges::for_each(named->second,
                                  [&](const std::string& to) { ++file.missedBranches[{named->first, to}]; });
        } else if (missed > 0) {
            file.missedBranches[name] = missed;
        }
    }
    const long surplus = std::min(record.surplusBranches, file.branches.covered);
    file.branches += {-surplus, -surplus};
    file.branches = record.statedBranches.value_or(file.branches);
    return file;
}

} // namespace

void SourceRecord::addBranches(int line, std::string name, Tally tally) {
    Tally& known = branches[{line, std::move(name)}];
    known = {std::max(known.covered, tally.covered), std::max(known.total, tally.total)};
}

ReportBuilder::ReportBuilder(const fs::path& root)
    : root_(absolutePath(portablePath(root.native()))), realRoot_(withLinksFollowed(root_)) {}

std::optional<fs::path> ReportBuilder::belowRoot(const fs::path& path) const {
    const fs::path whole = absolutePath(path);
    const std::optional<fs::path> asSpelled = below(whole, root_);
    return asSpelled || !whole.is_absolute() ? asSpelled : below(withLinksFollowed(whole), realRoot_);
}

SourceRecord& ReportBuilder::source(std::string_view path) {
    if (support::trimmed(path).empty()) {
        throw support::InputError("a source file has no name");
    }
    const fs::path spelled = portablePath(path);
    SourceRecord& record = sources_[(isAbsolute(spelled) ? belowRoot(spelled).value_or(spelled) : spelled).string()];
    // Each may become a key of the floors file.
    if (sources_.size() > support::maxJsonKeys) {
        throw support::InputError(fmt::format("it has over {} source files", support::maxJsonKeys));
    }
    return record;
}

Report ReportBuilder::finish() const {
    Report report;
    for (const auto& [name, record] : sources_) {
        if (FileCoverage file = coverageOf(record); file.lines.total != 0) {
            report.emplace(name, std::move(file));
        }
    }
    return report;
}

void requireFewValues(std::string_view text, std::string_view marks, std::string_view what) {
    std::size_t count = 0;
    for (const char mark : marks) {
        for (std::size_t at = text.find(mark); at != std::string_view::npos; at = text.find(mark, at + 1)) {
            if (++count > support::maxJsonValues) {
                throw support::InputError(fmt::format("it has over {} {}", support::maxJsonValues, what));
            }
        }
    }
}

fs::path portablePath(std::string_view path) {
    if (path.size() > longestPath) {
        throw support::InputError(fmt::format("a path has over {} bytes", longestPath));
    }
    std::string text(path);
    if (!isPlainName(text)) {
        throw support::InputError("a path has a control character, or is not UTF-8");
    }
    std::ranges::replace(text, '\\', '/');
    return fs::path(text).lexically_normal();
}

int parseNumber(std::string_view text, std::string_view what) {
    const std::optional<int> number = numberIn<int>(text);
    if (!number || *number < 0 || *number > lastLine) {
        throw support::InputError(fmt::format("{} must be a whole number from 0 to {}, not '{}'", what, lastLine,
                                              text.substr(0, longestQuote)));
    }
    return *number;
}

bool parseHits(std::string_view text) {
    const std::optional<double> count = numberIn<double>(text);
    if (!count || !std::isfinite(*count)) {
        throw support::InputError(
            fmt::format("an execution count must be a number, not '{}'", text.substr(0, longestQuote)));
    }
    return *count > 0;
}

} // namespace kernelpin::coverage
