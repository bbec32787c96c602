#include "harness/cli/coverage_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/coverage/floors.hpp"
#include "harness/coverage/history.hpp"
#include "harness/coverage/probe.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/folder_lock.hpp"
#include "harness/support/json.hpp"
#include "harness/support/process.hpp"
#include "harness/support/size_limit.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;

constexpr int coverageFormat = 1;

std::vector<corpus::Case> passingCases(const CoverageOptions& options, const Console& console) {
    // No kernel is executed: one that matches its baseline was, when it was accepted.
    const gate::Run run = gate::check(
        {.corpus = options.corpus,
         .baselines = options.baselines,
         .skipsVerification = true,
         .jobs = options.jobs,
         .progress = [&](std::string activity) { return progressLine(console, std::move(activity), options.quiet); }});
    const auto failing = std::ranges::count(run.report.cases, false, &report::CaseReport::passed);
    if (failing > 0) {
        console.err << fmt::format("warning: {} failed `kernelpin check`, and so added no coverage\n",
                                   report::counted(failing, "case"));
    }
    return casesThatAddCoverage(run);
}

coverage::Floors savedFloors(const CoverageOptions& options) {
    return coverage::parseFloors(support::readFile(options.floors, support::jsonFile), options.floors.string());
}

void warnOfOutsiders(const CoverageOptions& options, const coverage::Report& report, const Console& console) {
    const auto outsider =
        std::ranges::find_if(report, [](const auto& file) { return coverage::isAbsolute(file.first); });
    if (outsider != report.end()) {
        console.err << fmt::format("{}: warning: {} is outside the project, so its name may differ on another machine\n"
                                   "    filter the report, or give the folder that it was made in with --root DIR\n",
                                   options.report.string(), outsider->first);
    }
}

coverage::Report reportFor(const CoverageOptions& options, const Console& console) {
    if (!options.report.empty()) {
        coverage::Report report = coverage::readReport(options.report, options.root);
        warnOfOutsiders(options, report, console);
        return report;
    }
    if (floorsNeedReport(options)) {
        savedFloors(options); // Names the fault of a file that cannot be read.
        throw support::InputError(options.floors.string() +
                                  ": these floors were raised from a report, so give one with --report FILE");
    }
    const std::vector<corpus::Case> cases =
        options.passingCases ? *options.passingCases : passingCases(options, console);
    support::Progress stage = progressLine(console, "building the instrumented generator", options.quiet);
    const coverage::Probe probe;
    stage = progressLine(console, "writing the coverage reports", options.quiet); // It shows once the next is done.
    return coverage::readReport(
        probe.writeReports(cases, options.output, options.jobs, progressLine(console, "measuring", options.quiet)));
}

std::string emptyReportMessage(const CoverageOptions& options) {
    const fs::path path = options.report.empty() ? options.output / "coverage.json" : options.report;
    return fmt::format("{}: the coverage report is {}", path.string(), fs::exists(path) ? "empty" : "missing");
}

/// To change floors by an empty report would lose them.
coverage::Report usableReportFor(const CoverageOptions& options, const Console& console) {
    coverage::Report report = reportFor(options, console);
    if (report.empty()) {
        throw support::InputError(emptyReportMessage(options));
    }
    return report;
}

coverage::Floors floorsFor(const CoverageOptions& options, const Console& console) {
    if (!fs::exists(options.floors)) {
        return {std::string(options.report.empty() ? coverage::compilerName() : "")};
    }
    coverage::Floors floors = savedFloors(options);
    if (options.report.empty() && !floors.compiler.empty() && floors.compiler != coverage::compilerName()) {
        console.err << fmt::format("{}: warning: the floors were measured with {}, and {} may count differently\n",
                                   options.floors.string(), floors.compiler, coverage::compilerName());
    }
    return floors;
}

void saveChanges(const CoverageOptions& options, const coverage::Floors& floors,
                 const std::vector<std::string>& changes, const Console& console) {
    if (!changes.empty()) {
        support::saveFile(options.floors, floorsText(floors));
    }
    support::writeJson(options.json, {{"format", coverageFormat}, {"changes", changes}});
    if (!options.quiet) {
        console.out << (changes.empty() ? "No floor can rise.\n" : fmt::format("{}\n", fmt::join(changes, "\n")));
    }
}

Json toJson(const coverage::Tally& tally) {
    return {{"covered", tally.covered}, {"total", tally.total}};
}

/// Says how many of the lines with code that have changed since the base are covered, and which are not.
std::string describeChangedLines(const coverage::BaseRevision& base, const coverage::Report& report,
                                 const fs::path& root, Json& json) {
    constexpr std::size_t shortCommit = 10;
    coverage::Tally tally;
    std::string uncovered;
    for (const auto& [file, lines] : base.changedLines(report, root)) {
        std::set<int> missed;
        for (const int line : lines) {
            tally.covered += report.at(file).coveredLines.contains(line) ? 1 : 0;
            if (report.at(file).uncoveredLines.contains(line)) {
                missed.insert(line);
            }
        }
        tally.total += std::ssize(missed);
        uncovered +=
            missed.empty() ? "" : fmt::format("    not covered in {}: {}\n", file, coverage::lineRanges(missed));
    }
    tally.total += tally.covered;
    json["base"] = base.commit();
    json["changed_lines"] = toJson(tally);
    return fmt::format("Changed lines of the generator since {}: {} of {} are covered\n{}",
                       base.commit().substr(0, shortCommit), tally.covered, tally.total, uncovered);
}

std::string describeTotals(const coverage::Report& report, std::size_t violations, Json& json) {
    const coverage::FileCoverage total = totalOf(report);
    json["files"] = Json::object();
    for (const auto& [name, file] : report) {
        json["files"][name] = {
            {"lines", toJson(file.lines)}, {"branches", toJson(file.branches)}, {"uncovered", file.uncoveredLines}};
    }
    json["lines"] = toJson(total.lines);
    json["branches"] = toJson(total.branches);
    const auto lowest =
        std::ranges::min_element(report, {}, [](const auto& each) { return each.second.lines.hundredths(); });
    return fmt::format("Least covered: {}, {}% of lines\ncoverage: {} in {}; {}% of lines, {}\n", lowest->first,
                       coverage::percentText(lowest->second.lines.hundredths()), report::counted(violations, "fault"),
                       report::counted(report.size(), "file"), coverage::percentText(total.lines.hundredths()),
                       total.branches.total == 0
                           ? "no branches counted"
                           : coverage::percentText(total.branches.hundredths()) + "% of branches");
}

std::string describeTolerance(const coverage::Floors& floors, const coverage::Report& report, Json& json) {
    const std::vector<std::string> tolerated = toleratedFloors(floors, report);
    json["tolerance"] = floors.tolerance / 100.0;
    json["tolerated"] = tolerated;
    if (floors.tolerance == 0) {
        return "";
    }
    std::string text = fmt::format("Tolerance: {} points; floors that need it: {}\n",
                                   coverage::percentText(floors.tolerance), tolerated.size());
    for (const std::string& sentence : tolerated) {
        text += fmt::format("    {}\n", sentence);
    }
    return text;
}

/// What a suggested command needs to read the same files as this one.
std::string fileOptions(const CoverageOptions& options) {
    const CoverageOptions defaults;
    const auto word = [](std::string_view flag, const fs::path& path, const fs::path& usual) {
        return path == usual ? "" : fmt::format(" {} {}", flag, support::shellWord(path.string()));
    };
    return word("--report", options.report, defaults.report) + word("--root", options.root, defaults.root) +
           word("--floors", options.floors, defaults.floors);
}

std::optional<int> toleranceOf(const CoverageOptions& options) {
    try {
        return options.tolerance ? std::optional(coverage::hundredthsOf(*options.tolerance)) : std::nullopt;
    } catch (const support::InputError& error) {
        throw support::InputError(fmt::format("--tolerance: {}", error.what()));
    }
}

} // namespace

bool floorsNeedReport(const CoverageOptions& options) {
    try {
        return fs::exists(options.floors) && savedFloors(options).compiler.empty();
    } catch (const support::InputError&) {
        return true; // Floors that cannot be read must not be skipped.
    }
}

std::vector<corpus::Case> casesThatAddCoverage(const gate::Run& run) {
    std::vector<corpus::Case> cases;
    for (std::size_t index = 0; index < run.updates.size(); ++index) {
        const std::optional<corpus::Case>& each = run.updates[index].corpusCase;
        if (each && !each->expectsFailure() && run.report.cases[index].passed()) {
            cases.push_back(*each);
        }
    }
    return cases;
}

ExitStatus runCoverageCheck(const CoverageOptions& options, const Console& console) {
    const auto [base, whyNoBase] =
        options.hasNoBase ? coverage::BaseSearch() : coverage::findBase(options.floors, options.base);
    const coverage::Report report = reportFor(options, console);
    Json json{{"format", coverageFormat}, {"violations", Json::array()}};
    if (report.empty()) {
        json["violations"].push_back({{"file", ""}, {"code", "no-report"}, {"message", emptyReportMessage(options)}});
        support::writeJson(options.json, json);
        console.out << emptyReportMessage(options) << '\n';
        return ExitStatus::Findings;
    }

    const coverage::Floors floors = floorsFor(options, console);
    std::vector<coverage::Violation> violations = checkFloors(floors, report);
    if (base) {
        std::ranges::copy(checkLowerings(floors, base->floors(), options.root), std::back_inserter(violations));
    } else if (!options.hasNoBase) {
        violations.push_back({options.floors.string(), "no-base", whyNoBase});
    }
    for (const coverage::Violation& violation : violations) {
        const std::string message =
            violation.message + violation.command + (violation.command.empty() ? "" : fileOptions(options));
        console.out << violation.file << ": " << message << '\n';
        json["violations"].push_back({{"file", violation.file}, {"code", violation.code}, {"message", message}});
    }

    std::string summary = options.report.empty() ? fmt::format("Reports: {0}/html/index.html, {0}/cobertura.xml\n",
                                                               options.output.string())
                                                 : "";
    summary += base ? describeChangedLines(*base, report, options.root, json)
                    : "The floors were compared with no base revision\n";
    summary += describeTolerance(floors, report, json);
    summary += describeTotals(report, violations.size(), json);
    support::writeJson(options.json, json);
    console.out << (options.quiet ? "" : summary);
    return violations.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

ExitStatus runCoverageRaise(const CoverageOptions& options, const Console& console) {
    const support::FolderLock lock(fs::absolute(options.floors).parent_path(), console.err);
    coverage::Floors floors = floorsFor(options, console);
    const int tolerance = toleranceOf(options).value_or(floors.tolerance);
    if (tolerance > floors.tolerance && !floors.files.empty()) {
        throw support::InputError(fmt::format(
            "raise never widens the tolerance; run: kernelpin coverage lower --tolerance {} --reason TEXT{}",
            coverage::percentText(tolerance), fileOptions(options)));
    }
    std::vector<std::string> changes;
    if (options.total && !floors.total) {
        floors.total.emplace();
        changes.emplace_back("all files together now have a floor");
    }
    std::ranges::copy(raiseFloors(floors, usableReportFor(options, console)), std::back_inserter(changes));
    if (tolerance != floors.tolerance) {
        floors.tolerance = tolerance;
        changes.push_back(fmt::format("the tolerance is now {} points", coverage::percentText(tolerance)));
    }
    if (options.report.empty() && floors.compiler != coverage::compilerName()) {
        floors.compiler = coverage::compilerName();
        changes.push_back("the compiler is now " + floors.compiler);
    }
    saveChanges(options, floors, changes, console);
    return ExitStatus::Success;
}

ExitStatus runCoverageLower(const CoverageOptions& options, const Console& console) {
    if (options.file.empty() && !options.total && !options.tolerance) {
        throw support::InputError("say what to lower: a FILE, --total or --tolerance POINTS");
    }
    if (!fs::exists(options.floors)) {
        throw support::InputError(options.floors.string() + ": there are no floors to lower");
    }
    const support::FolderLock lock(fs::absolute(options.floors).parent_path(), console.err);
    coverage::Floors floors = floorsFor(options, console);
    std::vector<std::string> changes;
    if (const std::optional<int> tolerance = toleranceOf(options)) {
        changes.push_back(widenTolerance(floors, *tolerance, options.reason));
    }
    const bool needsMeasure = options.total || !options.file.empty();
    const coverage::Report report = needsMeasure ? usableReportFor(options, console) : coverage::Report();
    if (!options.file.empty()) {
        const std::string file = fs::path(options.file).lexically_normal().generic_string();
        changes.push_back(lowerFloor(floors, report, file, options.reason, options.root));
    }
    if (options.total) {
        changes.push_back(lowerTotal(floors, report, options.reason));
    }
    saveChanges(options, floors, changes, console);
    return ExitStatus::Success;
}

} // namespace kernelpin::cli
