#include "harness/coverage/history.hpp"

#include "harness/support/error.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <sstream>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

/// What git prints when run beside the file, if it succeeds.
std::optional<std::string> git(const fs::path& file, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"git", "-C", fs::absolute(file).parent_path().string()});
    const support::ProcessResult result = support::runProcess(arguments);
    return result.succeeded() ? std::optional(std::string(support::trimmed(result.out))) : std::nullopt;
}

/// Adds the new side of a hunk header: "@@ -4,2 +7,3 @@" is lines 7 to 9.
void addHunk(std::string_view header, std::set<int>& lines) {
    std::istringstream range(std::string(header.substr(header.find('+') + 1)));
    int first = 0;
    int count = 1;
    range >> first;
    if (range.get() == ',') {
        range >> count;
    }
    for (int line = first; line < first + count; ++line) {
        lines.insert(line);
    }
}

} // namespace

std::optional<BaseRevision> BaseRevision::find(const fs::path& floors, const std::string& revision) {
    if (!revision.empty()) {
        const auto commit = git(floors, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
        if (!commit) {
            throw support::InputError(
                fmt::format("{} is no revision of a git repository that holds {}", revision, floors.string()));
        }
        return BaseRevision(floors, *commit);
    }
    for (const char* branch : {"origin/HEAD", "origin/main", "main", "HEAD"}) {
        if (const auto commit = git(floors, {"merge-base", "HEAD", branch})) {
            return BaseRevision(floors, *commit);
        }
    }
    return std::nullopt;
}

Floors BaseRevision::floors() const {
    const std::string name = fmt::format("{}:./{}", commit_, floors_.filename().string());
    const std::optional<std::string> text = git(floors_, {"show", name});
    return text ? parseFloors(*text, name) : Floors();
}

std::map<std::string, std::set<int>> BaseRevision::changedLines(const Report& report) const {
    const std::string untracked = git(floors_, {"ls-files", "--others", "--full-name", "-z", ":/*pp"}).value_or("");
    const std::string edited = git(floors_, {"diff", "--name-only", "--no-relative", "-z", commit_}).value_or("");
    std::map<std::string, std::set<int>> changed;
    for (const std::string_view name : support::split(untracked, '\0')) {
        if (const auto file = report.find(std::string(name)); file != report.end()) {
            changed[file->first] = file->second.coveredLines;
            changed[file->first].insert(file->second.uncoveredLines.begin(), file->second.uncoveredLines.end());
        }
    }
    for (const std::string_view name : support::split(edited, '\0')) {
        const std::string file(name);
        if (!report.contains(file)) {
            continue;
        }
        const std::string diff =
            git(floors_, {"diff", "--no-ext-diff", "--no-color", "--no-relative", "-U0", commit_, "--", ":/" + file})
                .value_or("");
        for (const std::string_view line : support::linesOf(diff)) {
            if (line.starts_with("@@ ")) {
                addHunk(line, changed[file]);
            }
        }
    }
    return changed;
}

} // namespace kernelpin::coverage
