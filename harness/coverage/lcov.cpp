// lcov's tracefiles: a record of KEY:VALUE lines for each source file and test, from SF to end_of_record.
#include "harness/coverage/report_builder.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::coverage {
namespace {

/// Removes the text up to the first comma, and returns it.
std::string_view takeField(std::string_view& fields) {
    const std::string_view field = fields.substr(0, fields.find(','));
    fields.remove_prefix(std::min(fields.size(), field.size() + 1));
    return field;
}

class Record {
public:
    explicit Record(SourceRecord& source) : source_(source) {}

    /// Other keys are about functions, conditions and versions, which have no floors.
    void add(std::string_view key, std::string_view value) {
        if (key == "DA") {
            const int line = parseNumber(takeField(value), "a line's number");
            source_.addLine(line, parseHits(takeField(value)));
            listedLines_.insert(line);
        } else if (key == "BRDA") {
            addBranch(value);
        } else if (key == "LF") {
            statedLines_ = parseNumber(value, key);
        } else if (key == "BRF") {
            statedBranches_ = parseNumber(value, key);
        } else if (key == "BRH") {
            statedTaken_ = parseNumber(value, key);
        }
    }

    /// coverage.py's sums are right where its lists are not. Release 6 lists docstrings and excluded lines that ran,
    /// and steps within a statement as branches. Release 7 leaves out the branches that a pragma excuses.
    void finish() {
        if (statedLines_) {
            if (listedLines_.empty() && *statedLines_ != 0) {
                throw support::InputError(fmt::format("LF counts {} lines, and the record has no DA", *statedLines_));
            }
            source_.surplusLines = std::max(source_.surplusLines, std::ssize(listedLines_) - *statedLines_);
        }
        if (!statedBranches_) {
            return;
        }
        source_.surplusBranches = std::max(source_.surplusBranches, std::ssize(distinctBranches_) - *statedBranches_);
        if (const long unlisted = *statedBranches_ - listedBranches_.total; unlisted > 0) {
            const long covered = std::clamp(statedTaken_ - listedBranches_.covered, 0L, unlisted);
            source_.addBranches(0, "", {covered, unlisted});
        }
    }

private:
    /// LINE,BLOCK,BRANCH,TAKEN. BRANCH may hold commas. BLOCK may start with e for an exception, f for a fall-through
    /// and U for a branch that is excluded as unreachable.
    void addBranch(std::string_view fields) {
        const int line = parseNumber(takeField(fields), "a line's number");
        const std::string_view block = takeField(fields);
        const std::size_t comma = fields.rfind(',');
        const std::size_t digits = block.find_first_not_of("efU");
        if (comma == std::string_view::npos || digits == std::string_view::npos) {
            throw support::InputError("a branch is written BRDA:LINE,BLOCK,BRANCH,TAKEN");
        }
        const std::string_view taken = support::trimmed(fields.substr(comma + 1));
        const Tally branch{taken != "-" && parseHits(taken) ? 1 : 0, 1};
        if (block.substr(0, digits).find('U') == std::string_view::npos) {
            const std::string name = fmt::format("{},{}", block.substr(digits), fields.substr(0, comma));
            source_.addBranches(line, name, branch);
            distinctBranches_.emplace(line, name);
            listedBranches_ += branch;
        }
    }

    SourceRecord& source_;
    std::set<int> listedLines_;
    std::set<std::pair<int, std::string>> distinctBranches_;
    Tally listedBranches_;
    std::optional<long> statedLines_;
    std::optional<long> statedBranches_;
    long statedTaken_ = 0;
};

void readLine(std::string_view line, std::optional<Record>& record, ReportBuilder& report) {
    const std::size_t colon = line.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ");
    const bool isEnd = line == "end_of_record";
    if (!isEnd && (colon == 0 || colon == std::string_view::npos || line[colon] != ':')) {
        throw support::InputError("a line of lcov is KEY:VALUE or end_of_record");
    }
    const std::string_view key = line.substr(0, colon);
    if (key == "SF") {
        if (record) {
            throw support::InputError("the record before this one has no end_of_record");
        }
        record.emplace(report.source(support::trimmed(line.substr(colon + 1))));
    } else if (key == "TN") {
        return;
    } else if (!record) {
        throw support::InputError("this is outside a record, which starts with SF:FILE");
    } else if (isEnd) {
        record->finish();
        record.reset();
    } else {
        record->add(key, line.substr(colon + 1));
    }
}

} // namespace

void readLcov(std::string_view text, ReportBuilder& report) {
    requireFewValues(text, "\n", "lines");
    std::optional<Record> record;
    std::size_t number = 0;
    try {
        while (!text.empty()) {
            const std::string_view whole = text.substr(0, text.find('\n'));
            text.remove_prefix(std::min(text.size(), whole.size() + 1));
            ++number;
            const std::string_view line = support::trimmed(whole);
            if (line.find('\r') != std::string_view::npos) {
                throw support::InputError("a line ends in a carriage return alone; save the file with LF or CRLF");
            }
            if (!line.empty() && !line.starts_with('#')) {
                readLine(line, record, report);
            }
        }
        if (record) {
            throw support::InputError("the file is cut short: its last record has no end_of_record");
        }
    } catch (const support::InputError& error) {
        throw support::InputError(fmt::format("line {}: {}", number, error.what()));
    }
}

} // namespace kernelpin::coverage
