#include "harness/coverage/floors.hpp"

#include "harness/support/error.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::coverage {
namespace {

constexpr const char* totalName = "all files";
constexpr const char* raiseCommand = "kernelpin coverage raise";

Level levelOf(const FileCoverage& file) {
    return {file.lines.hundredths(), file.branches.hundredths()};
}

std::string describe(const Level& level) {
    return fmt::format("{}% of lines and {}% of branches", percentText(level.lines), percentText(level.branches));
}

/// A file with no branches has all of them covered. But a floor between 0 and 100% shows that this file had some.
bool showsBranches(const Floor& floor) {
    return floor.level.branches > 0 && floor.level.branches < Tally().hundredths();
}

bool anyShowsBranches(const Floors& floors) {
    return std::ranges::any_of(floors.files, [](const auto& file) { return showsBranches(file.second); });
}

std::string lowerCommand(const std::string& what) {
    return fmt::format("kernelpin coverage lower {} --reason TEXT", what);
}

std::string uncoveredNote(const FileCoverage& file) {
    return file.uncoveredLines.empty() ? "" : "\n    uncovered lines: " + lineRanges(file.uncoveredLines);
}

bool isTolerable(const Level& now, const Level& floor, int tolerance) {
    return now.reaches({floor.lines - tolerance, floor.branches - tolerance});
}

/// What a floor is for, in a message and on the command line.
struct Subject {
    std::string name = totalName;
    std::string argument = "--total";
};

Subject subjectOf(const std::string& file) {
    return {file, support::shellWord(file)};
}

void checkFloor(const Subject& subject, const Floor& floor, const FileCoverage& measured, int tolerance,
                std::vector<Violation>& violations) {
    if (measured.branches.total == 0 && showsBranches(floor)) {
        violations.push_back({subject.name, "no-branches",
                              fmt::format("the report counts no branches in it, and its floor is {}% of them\n"
                                          "    measure with branches, or if it has none now, run: ",
                                          percentText(floor.level.branches)),
                              raiseCommand});
    } else if (!isTolerable(levelOf(measured), floor.level, tolerance)) {
        const std::string margin = tolerance == 0 ? "" : fmt::format("over {} points ", percentText(tolerance));
        violations.push_back(
            {subject.name, "below-floor",
             fmt::format("the corpus covers {}, {}below the floor of {}{}\n    add a case, or run: ",
                         describe(levelOf(measured)), margin, describe(floor.level), uncoveredNote(measured)),
             lowerCommand(subject.argument)});
    }
}

/// A reason counts once. The caller sees that it is only for the level that it was given for.
template <typename Record>
bool hasNewReason(const std::optional<Record>& record, const std::optional<Record>& old) {
    return record && record != old && !support::trimmed(record->reason).empty();
}

Violation unexplained(const std::string& name, std::string_view change, const std::string& argument) {
    return {name, "lowered-without-reason", fmt::format("{} with no reason\n    restore it, then run: ", change),
            lowerCommand(argument)};
}

void checkLowering(const Subject& subject, const Floor& floor, const Floor& old, std::vector<Violation>& violations) {
    const bool isExplained = hasNewReason(floor.lowered, old.lowered) && floor.level.reaches(floor.lowered->to);
    if (!floor.level.reaches(old.level) && !isExplained) {
        violations.push_back(
            unexplained(subject.name,
                        fmt::format("its floor was lowered from {} to {}", describe(old.level), describe(floor.level)),
                        subject.argument));
    }
}

void requireReason(const std::string& reason) {
    if (support::trimmed(reason).empty()) {
        throw support::InputError("to lower a floor, give a reason");
    }
}

std::string lower(const std::string& name, Floor& floor, const Level& now, const std::string& reason) {
    const Level from = floor.level;
    if (now.reaches(from)) {
        throw support::InputError(fmt::format("{} is not below its floor of {}", name, describe(from)));
    }
    floor.level = {std::min(from.lines, now.lines), std::min(from.branches, now.branches)};
    floor.lowered = {from, floor.level, reason};
    return fmt::format("{}: lowered from {} to {}", name, describe(from), describe(floor.level));
}

} // namespace

std::vector<Violation> checkFloors(const Floors& floors, const Report& report) {
    std::vector<Violation> violations;
    for (const auto& [file, measured] : report) {
        if (const auto floor = floors.files.find(file); floor != floors.files.end()) {
            checkFloor(subjectOf(file), floor->second, measured, floors.tolerance, violations);
        } else {
            violations.push_back({file, "no-floor",
                                  fmt::format("it has no floor; the corpus covers {}{}\n    cover it, then run: ",
                                              describe(levelOf(measured)), uncoveredNote(measured)),
                                  raiseCommand});
        }
    }
    for (const auto& [file, floor] : floors.files) {
        if (!report.contains(file)) {
            violations.push_back({file, "no-file",
                                  "it has a floor, but the report has no such file\n    if it is gone, run: ",
                                  lowerCommand(support::shellWord(file))});
        }
    }
    const FileCoverage total = totalOf(report);
    if (floors.needsBranches && total.branches.total == 0) {
        violations.push_back(
            {totalName, "no-branches", "the report counts no branches, and the floors do\n    measure with branches"});
    } else if (floors.total) {
        checkFloor({}, *floors.total, total, floors.tolerance, violations);
    }
    return violations;
}

std::vector<std::string> toleratedFloors(const Floors& floors, const Report& report) {
    std::vector<std::string> sentences;
    const auto add = [&](const std::string& name, const Level& now, const Level& floor) {
        if (!now.reaches(floor) && isTolerable(now, floor, floors.tolerance)) {
            sentences.push_back(fmt::format("{}: {}, below the floor of {}", name, describe(now), describe(floor)));
        }
    };
    for (const auto& [file, floor] : floors.files) {
        if (report.contains(file)) {
            add(file, levelOf(report.at(file)), floor.level);
        }
    }
    if (floors.total) {
        add(totalName, levelOf(totalOf(report)), floors.total->level);
    }
    return sentences;
}

std::vector<Violation> checkLowerings(const Floors& floors, const Floors& base, const std::filesystem::path& root) {
    std::vector<Violation> violations;
    for (const auto& [file, old] : base.files) {
        if (const auto floor = floors.files.find(file); floor != floors.files.end()) {
            checkLowering(subjectOf(file), floor->second, old, violations);
            continue;
        }
        const auto reason = floors.unmeasured.find(file);
        const bool isExplained = reason != floors.unmeasured.end() && !support::trimmed(reason->second).empty();
        if (!isExplained && hasSourceFile(root, file)) {
            violations.push_back(
                unexplained(file, "the file is still here, and its floor was removed", support::shellWord(file)));
        }
    }
    if (base.total && floors.total) {
        checkLowering({}, *floors.total, *base.total, violations);
    } else if (base.total) {
        violations.push_back(unexplained(totalName, "its floor was removed", Subject().argument));
    }
    const bool isWideningExplained =
        hasNewReason(floors.widened, base.widened) && floors.tolerance <= floors.widened->to;
    // The first floors may start with any tolerance.
    if (!base.files.empty() && floors.tolerance > base.tolerance && !isWideningExplained) {
        violations.push_back(unexplained(totalName,
                                         fmt::format("the tolerance was widened from {} to {} points",
                                                     percentText(base.tolerance), percentText(floors.tolerance)),
                                         "--tolerance " + percentText(floors.tolerance)));
    }
    if (base.needsBranches && !floors.needsBranches) {
        violations.push_back({totalName, "lowered-without-reason", "needs_branches was removed\n    restore it"});
    }
    return violations;
}

std::vector<std::string> raiseFloors(Floors& floors, const Report& report) {
    const FileCoverage total = totalOf(report);
    const bool hasBranches = total.branches.total != 0;
    if (!hasBranches && (floors.needsBranches || anyShowsBranches(floors))) {
        throw support::InputError("the report counts no branches, and the floors do; measure with branches");
    }
    std::vector<std::string> changes;
    const auto raise = [&](const std::string& name, Level& level, const FileCoverage& measured, bool isNew) {
        // Branches that were not measured get no floor, so that measuring them later fails nothing.
        const Level now{measured.lines.hundredths(), hasBranches ? measured.branches.hundredths() : 0};
        if (isNew || !level.reaches(now)) {
            level = {std::max(level.lines, now.lines), std::max(level.branches, now.branches)};
            changes.push_back(fmt::format("{}: {} {}", name, isNew ? "new floor of" : "raised to", describe(level)));
        }
    };
    for (const auto& [file, measured] : report) {
        const bool isNew = !floors.files.contains(file);
        raise(file, floors.files[file].level, measured, isNew);
        floors.unmeasured.erase(file);
    }
    if (floors.total) {
        raise(totalName, floors.total->level, total, false);
    }
    if (hasBranches && !floors.needsBranches && (floors.compiler.empty() || !anyShowsBranches(floors))) {
        floors.needsBranches = true;
        changes.emplace_back("a report must now count branches");
    }
    return changes;
}

std::string lowerFloor(Floors& floors, const Report& report, const std::string& file, const std::string& reason,
                       const std::filesystem::path& root) {
    requireReason(reason);
    if (!floors.files.contains(file)) {
        throw support::InputError(file + " has no floor to lower");
    }
    if (report.contains(file)) {
        return lower(file, floors.files[file], levelOf(report.at(file)), reason);
    }
    floors.files.erase(file);
    if (!hasSourceFile(root, file)) {
        return file + ": the file is gone, and now so is its floor";
    }
    floors.unmeasured[file] = reason;
    return file + ": the file is no longer measured, and the reason takes the place of its floor";
}

std::string lowerTotal(Floors& floors, const Report& report, const std::string& reason) {
    requireReason(reason);
    if (!floors.total) {
        throw support::InputError("there is no floor for all files together; `coverage raise --total` adds one");
    }
    return lower("the total", *floors.total, levelOf(totalOf(report)), reason);
}

std::string widenTolerance(Floors& floors, int tolerance, const std::string& reason) {
    requireReason(reason);
    if (tolerance <= floors.tolerance) {
        throw support::InputError(
            fmt::format("the tolerance is {} points already; `coverage raise --tolerance` narrows it",
                        percentText(floors.tolerance)));
    }
    floors.widened = {floors.tolerance, tolerance, reason};
    floors.tolerance = tolerance;
    return fmt::format("the tolerance is widened from {} to {} points", percentText(floors.widened->from),
                       percentText(tolerance));
}

} // namespace kernelpin::coverage
