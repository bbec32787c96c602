#include "harness/coverage/report.hpp"

#include "harness/support/error.hpp"
#include "harness/support/json_number.hpp"
#include "harness/support/read_json.hpp"
#include "harness/support/size_limit.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::coverage {
namespace {

using Json = nlohmann::ordered_json;

constexpr int whole = 10'000;
constexpr int lastLine = 1'000'000'000;

bool isLeftOut(const Json& entry) {
    return entry.value("gcovr/noncode", false) || entry.value("gcovr/excluded", false);
}

/// gcov's counters can wrap, so any number will do.
bool wasRun(const Json& entry) {
    return entry.at("count").get<double>() > 0;
}

Tally tallyOf(const Json& covered, const Json& total, std::string_view what) {
    const int all = support::wholeNumber<int>(total, fmt::format("{}_total", what));
    return {support::wholeNumber(covered, fmt::format("{}_covered", what), 0, all), all};
}

void addLines(const Json& lines, FileCoverage& file) {
    for (const Json& line : lines) {
        if (isLeftOut(line)) {
            continue;
        }
        (wasRun(line) ? file.coveredLines : file.uncoveredLines)
            .insert(support::wholeNumber(line.at("line_number"), "line_number", 0, lastLine));
        for (const Json& branch : line.value("branches", Json::array())) {
            file.branches.total += 1;
            file.branches.covered += wasRun(branch) ? 1 : 0;
        }
    }
    // Newer releases of gcovr list a line once for each function that it is in.
    std::erase_if(file.uncoveredLines, [&](int line) { return file.coveredLines.contains(line); });
    file.lines = {std::ssize(file.coveredLines), std::ssize(file.coveredLines) + std::ssize(file.uncoveredLines)};
}

} // namespace

int Tally::hundredths() const {
    return total == 0 ? whole : static_cast<int>(covered * whole / total);
}

std::string percentText(int hundredths) {
    return fmt::format("{}.{:02}", hundredths / 100, hundredths % 100);
}

Report readReport(const std::filesystem::path& path) {
    const std::string text = std::filesystem::exists(path) ? support::readFile(path, support::jsonFile) : "";
    if (support::trimmed(text).empty()) {
        return {};
    }
    try {
        Report report;
        for (const Json& entry : support::parseJson(text).value("files", Json::array())) {
            if (entry.contains("lines")) {
                addLines(entry["lines"], report[entry.at("file")]);
            } else {
                report[entry.at("filename")] = {
                    tallyOf(entry.at("line_covered"), entry.at("line_total"), "line"),
                    tallyOf(entry.value("branch_covered", Json(0)), entry.value("branch_total", Json(0)), "branch")};
            }
        }
        std::erase_if(report, [](const auto& file) { return file.second.lines.total == 0; });
        return report;
    } catch (const std::exception& error) {
        throw support::InputError(
            fmt::format("{}: this is not a JSON report of gcovr: {}", path.string(), error.what()));
    }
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
