#include "harness/coverage/merge.hpp"

#include "harness/support/drafts.hpp"
#include "harness/support/json.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace kernelpin::coverage {
namespace {

long missedBranchesIn(const FileCoverage& file) {
    long count = 0;
    for (const auto& [name, missed] : file.missedBranches) {
        count += missed;
    }
    return count;
}

/// Those of `file`'s missed branches that `other` does not take. A tool may list no branches on a line that never ran.
std::map<BranchName, long> missedByBoth(const FileCoverage& file, const FileCoverage& other) {
    std::map<BranchName, long> both;
    for (const auto& [name, missed] : file.missedBranches) {
        if (const auto also = other.missedBranches.find(name); also != other.missedBranches.end()) {
            both[name] = std::min(missed, also->second);
        } else if (other.uncoveredLines.contains(name.first)) {
            both[name] = missed;
        }
    }
    return both;
}

Tally tallyOf(long total, long missed) {
    return {std::max(total - missed, 0L), std::max(total, missed)};
}

void mergeFile(FileCoverage& total, const FileCoverage& run) {
    std::map<BranchName, long> missed = missedByBoth(total, run);
    missed.merge(missedByBoth(run, total));
    total.missedBranches = std::move(missed);
    total.coveredLines.insert(run.coveredLines.begin(), run.coveredLines.end());
    total.uncoveredLines.insert(run.uncoveredLines.begin(), run.uncoveredLines.end());
    std::erase_if(total.uncoveredLines, [&](int line) { return total.coveredLines.contains(line); });
    total.lines = tallyOf(std::max(total.lines.total, run.lines.total), std::ssize(total.uncoveredLines));
    total.branches = tallyOf(std::max(total.branches.total, run.branches.total), missedBranchesIn(total));
}

} // namespace

bool listsWhatIsMissed(const Report& report) {
    return std::ranges::all_of(report, [](const auto& each) {
        const FileCoverage& file = each.second;
        return file.lines.total - file.lines.covered == std::ssize(file.uncoveredLines) &&
               file.lines.covered <= std::ssize(file.coveredLines) &&
               file.branches.total - file.branches.covered == missedBranchesIn(file);
    });
}

void mergeInto(Report& total, const Report& run) {
    for (const auto& [name, file] : run) {
        if (const auto [known, isNew] = total.try_emplace(name, file); !isNew) {
            mergeFile(known->second, file);
        }
    }
}

void Reaches::add(std::size_t run, const Report& report) {
    for (const auto& [name, coverage] : report) {
        File& file = files_[name];
        const auto numberOf = [&](int line) {
            const auto [known, isNew] = file.lines.emplace(line, numbers_);
            numbers_ += isNew ? 1 : 0;
            return known->second;
        };
        std::ranges::transform(coverage.coveredLines, std::back_inserter(runs_[run].lines), numberOf);
        for (const auto& [branch, missed] : coverage.missedBranches) {
            if (coverage.coveredLines.contains(branch.first)) {
                const std::size_t line = numberOf(branch.first);
                const auto [known, isNew] = file.branches.emplace(branch, Branch{numbers_, line});
                numbers_ += isNew ? 1 : 0;
                runs_[run].missedBranches.emplace_back(known->second.number, missed);
            }
        }
    }
}

std::vector<std::vector<std::size_t>> Reaches::sets() const {
    // A branch that no run misses comes with its line. Of the others, a run that reaches the line has the branch if
    // no run misses less of it, and that is not all of it.
    std::vector<std::vector<std::size_t>> branchesOn(numbers_);
    for (const auto& [name, file] : files_) {
        for (const auto& [place, branch] : file.branches) {
            branchesOn[branch.line].push_back(branch.number);
        }
    }
    const auto forEachBranch = [&](const Run& run, const auto& visit) {
        std::vector<long> missed(numbers_);
        std::ranges::for_each(run.missedBranches, [&](const auto& each) { missed[each.first] = each.second; });
        for (const std::size_t line : run.lines) {
            std::ranges::for_each(branchesOn[line], [&](std::size_t branch) { visit(branch, missed[branch]); });
        }
    };
    std::vector<long> least(numbers_, std::numeric_limits<long>::max());
    std::vector<long> most(numbers_);
    for (const Run& run : runs_) {
        forEachBranch(run, [&](std::size_t branch, long missed) {
            least[branch] = std::min(least[branch], missed);
            most[branch] = std::max(most[branch], missed);
        });
    }
    std::vector<std::vector<std::size_t>> sets;
    for (const Run& run : runs_) {
        std::vector<std::size_t>& set = sets.emplace_back(run.lines);
        forEachBranch(run, [&](std::size_t branch, long missed) {
            if (missed == least[branch] && missed < most[branch]) {
                set.push_back(branch);
            }
        });
    }
    return sets;
}

void writeReport(const std::filesystem::path& path, const Report& report) {
    nlohmann::ordered_json files = nlohmann::ordered_json::object();
    for (const auto& [name, file] : report) {
        files[name] = {{"summary",
                        {{"covered_lines", file.lines.covered},
                         {"num_statements", file.lines.total},
                         {"covered_branches", file.branches.covered},
                         {"num_branches", file.branches.total}}},
                       {"executed_lines", file.coveredLines},
                       {"missing_lines", file.uncoveredLines}};
    }
    support::saveFile(path, support::jsonText({{"files", files}}) + '\n');
}

} // namespace kernelpin::coverage
