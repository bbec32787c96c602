#include "harness/coverage/history.hpp"

#include "harness/support/error.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <sstream>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

/// The file's folder, or the nearest above it that exists: before the first floors are raised, theirs may not.
fs::path folderNear(const fs::path& file) {
    fs::path folder = fs::absolute(file).lexically_normal().parent_path();
    while (!fs::is_directory(folder)) {
        folder = folder.parent_path();
    }
    return folder;
}

/// What git prints when run in that folder, if it succeeds.
std::optional<std::string> git(const fs::path& file, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {"git", "-C", folderNear(file).string()});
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

constexpr std::string_view howToDeepen = "git fetch --unshallow origin '+refs/heads/*:refs/remotes/origin/*'";
constexpr std::string_view howToFetch = "git fetch origin '+refs/heads/*:refs/remotes/origin/*'";

bool isShallow(const fs::path& floors) {
    return git(floors, {"rev-parse", "--is-shallow-repository"}) == "true";
}

/// Where HEAD left the main branch. That is HEAD itself only if HEAD is known to be on that branch.
std::optional<std::string> branchPoint(const fs::path& floors, const std::string& head) {
    const auto leaving = [&](const char* branch) { return git(floors, {"merge-base", "HEAD", branch}); };
    // In a clone of a work tree, origin/HEAD is whichever branch was checked out there.
    std::optional<std::string> fromDefault = leaving("origin/HEAD");
    if (fromDefault && fromDefault != head) {
        return fromDefault;
    }
    for (const char* branch : {"origin/main", "origin/master", "main", "master", "origin/develop", "develop"}) {
        if (auto commit = leaving(branch)) {
            return commit;
        }
    }
    const std::string branches =
        git(floors, {"for-each-ref", "--format=%(refname)", "refs/heads", "refs/remotes"}).value_or("");
    const bool isOnlyBranch = git(floors, {"remote"}) == "" && git(floors, {"symbolic-ref", "HEAD"}) == branches;
    const bool hasAllBranches = git(floors, {"config", "--get", "remote.origin.fetch", "[*]"}).has_value();
    return isOnlyBranch || (fromDefault && hasAllBranches) ? std::optional(head) : std::nullopt;
}

} // namespace

BaseSearch findBase(const fs::path& floors, const std::string& revision) {
    if (!revision.empty()) {
        const auto commit = git(floors, {"rev-parse", "--verify", "--end-of-options", revision + "^{commit}"});
        if (!commit) {
            throw support::InputError(
                fmt::format("{} is no revision of a git repository that holds {}{}", revision, floors.string(),
                            isShallow(floors) ? fmt::format("; the clone is shallow, so run: {}", howToDeepen) : ""));
        }
        return {BaseRevision(floors, *commit)};
    }
    const auto none = [](std::string_view cause, std::string_view remedy) {
        return BaseSearch{.whyNone =
                              fmt::format("a lowered floor would go unseen, as {}\n    {}\n    or name the base with "
                                          "--base REVISION, or do without with --no-base",
                                          cause, remedy)};
    };
    const std::optional<std::string> head = git(floors, {"rev-parse", "--verify", "HEAD"});
    if (!head) {
        return none("git finds no commit here to compare with", "run this in a clone, made with: git clone URL");
    }
    const std::optional<std::string> commit = branchPoint(floors, *head);
    if (isShallow(floors) && (!commit || commit == head)) {
        return none("the clone is shallow and lacks the base",
                    fmt::format("fetch it with: {}\n    or give actions/checkout `fetch-depth: 0`,", howToDeepen));
    }
    return commit ? BaseSearch{BaseRevision(floors, *commit)}
                  : none("HEAD shares no commit with a branch main, master or develop",
                         fmt::format("fetch it with: {}", howToFetch));
}

Floors BaseRevision::floors() const {
    const std::string path = fs::absolute(floors_).lexically_normal().lexically_relative(folderNear(floors_));
    const std::string name = fmt::format("{}:./{}", commit_, path);
    if (const std::optional<std::string> text = git(floors_, {"show", name})) {
        return parseFloors(*text, name);
    }
    if (git(floors_, {"ls-tree", commit_, "--", path}).value_or("").empty()) {
        return {};
    }
    throw support::InputError(fmt::format("git cannot read {}; if the clone is partial, fetch it", name));
}

std::map<std::string, std::set<int>> BaseRevision::changedLines(const Report& report, const fs::path& root) const {
    // git names files from the top of the repository, and the project may be one folder of it.
    const fs::path folder =
        fs::relative(sourceFolder(root), git(floors_, {"rev-parse", "--show-toplevel"}).value_or("."));
    const fs::path project = folder.empty() || *folder.begin() == ".." ? "." : folder;
    const auto reported = [&](std::string_view name) {
        return report.find(fs::path(name).lexically_relative(project));
    };

    const std::string untracked = git(floors_, {"ls-files", "--others", "--full-name", "-z", ":/"}).value_or("");
    const std::string edited = git(floors_, {"diff", "--name-only", "--no-relative", "-z", commit_}).value_or("");
    std::map<std::string, std::set<int>> changed;
    for (const std::string_view name : support::split(untracked, '\0')) {
        if (const auto file = reported(name); file != report.end()) {
            changed[file->first] = file->second.coveredLines;
            changed[file->first].insert(file->second.uncoveredLines.begin(), file->second.uncoveredLines.end());
        }
    }
    for (const std::string_view name : support::split(edited, '\0')) {
        const auto file = reported(name);
        if (file == report.end()) {
            continue;
        }
        const std::string diff = git(floors_, {"diff", "--no-ext-diff", "--no-color", "--no-relative", "-U0", commit_,
                                               "--", ":/" + std::string(name)})
                                     .value_or("");
        for (const std::string_view line : support::linesOf(diff)) {
            if (line.starts_with("@@ ")) {
                addHunk(line, changed[file->first]);
            }
        }
    }
    return changed;
}

} // namespace kernelpin::coverage
