#include "harness/coverage/report.hpp"

#include "harness/coverage/report_builder.hpp"
#include "harness/support/error.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

constexpr int whole = 10'000;
constexpr support::SizeLimit reportFile{"a coverage report", support::jsonFile.bytes};
constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";

void readAnyFormat(std::string_view text, ReportBuilder& report) {
    text.remove_prefix(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0);
    const std::string_view start = support::trimmed(text);
    if (start.starts_with('{')) {
        readJsonReport(text, report);
    } else if (start.starts_with('<')) {
        readCobertura(text, report);
    } else if (start.empty() || start.starts_with("TN:") || start.starts_with("SF:") || start.starts_with('#')) {
        readLcov(text, report);
    } else if (start.starts_with("SQLite")) {
        throw support::InputError("this is coverage.py's data file; make a report of it with: coverage json");
    } else {
        throw support::InputError("line 1: this is not coverage.py's or gcovr's JSON, Cobertura or lcov, in UTF-8");
    }
}

} // namespace

Tally& Tally::operator+=(const Tally& other) {
    covered += other.covered;
    total += other.total;
    return *this;
}

int Tally::hundredths() const {
    // A report may claim 10^9 branches on each line, so the product needs over 64 bits.
    return total == 0 ? whole : static_cast<int>(static_cast<__int128>(covered) * whole / total);
}

std::string percentText(int hundredths) {
    return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

Report readReport(const fs::path& path, const fs::path& root) {
    const std::string text = fs::exists(path) ? support::readFile(path, reportFile) : "";
    try {
        ReportBuilder report(root);
        readAnyFormat(text, report);
        return report.finish();
    } catch (const support::InputError& error) {
        throw support::InputError(fmt::format("{}: cannot read the coverage report: {}", path.string(), error.what()));
    }
}

FileCoverage totalOf(const Report& report) {
    FileCoverage total;
    for (const auto& [name, file] : report) {
        total.lines += file.lines;
        total.branches += file.branches;
    }
    return total;
}

bool isAbsolute(const fs::path& path) {
    return path.is_absolute() || path.native().find(":/") == 1;
}

fs::path sourceFolder(const fs::path& root) {
    std::error_code error;
    return fs::is_directory(root, error) ? root : ".";
}

bool hasSourceFile(const fs::path& root, const std::string& file) {
    std::error_code error;
    return fs::is_regular_file(sourceFolder(root) / file, error);
}

std::string lineRanges(const std::set<int>& lines) {
    std::string text;
    for (const int line : lines) {
        if (!lines.contains(line - 1)) {
            text += fmt::format("{}{}", text.empty() ? "" : ", ", line);
        } else if (!lines.contains(line + 1)) {
            text += fmt::format("-{}", line);
        }
    }
    return text;
}

} // namespace kernelpin::coverage
