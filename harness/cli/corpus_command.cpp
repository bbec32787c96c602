#include "harness/cli/corpus_command.hpp"

#include "harness/audit/command_gaps.hpp"
#include "harness/audit/gaps.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/selection.hpp"
#include "harness/coverage/merge.hpp"
#include "harness/coverage/probe.hpp"
#include "harness/coverage/run_reports.hpp"
#include "harness/coverage/set_cover.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/process.hpp"

#include <fmt/format.h>
#include <mutex>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

constexpr int corpusFormat = 1;

std::string listOf(std::string_view title, const std::vector<std::string>& lines) {
    return lines.empty() ? fmt::format("{}: none\n", title)
                         : fmt::format("{}:\n    {}\n", title, fmt::join(lines, "\n    "));
}

std::vector<std::string> linesOf(const std::map<std::string, std::vector<std::string>>& groups) {
    std::vector<std::string> lines;
    lines.reserve(groups.size());
    for (const auto& [name, members] : groups) {
        lines.push_back(fmt::format("{}: {}", name, fmt::join(members, " ")));
    }
    return lines;
}

/// What one case adds to a cover.
struct Reach {
    std::vector<std::size_t> lines;
    bool hasKernels = false;
    bool fails = false; ///< Then `check` could not pass it, and it has no lines.
};

struct Survey {
    std::vector<Reach> cases;
    std::size_t lines = 0; ///< Distinct ones.
};

Survey survey(std::span<const corpus::Case> cases, const CoverOptions& options, const Console& console) {
    support::Progress building = progressLine(console, "building the instrumented generator", options.quiet);
    coverage::Probe probe;
    building = nullptr;
    const auto progress = progressLine(console, "measuring", options.quiet);
    std::vector<Reach> reaches(cases.size());
    std::map<coverage::SourceLine, std::size_t> numbers;
    std::mutex mutex;
    std::size_t done = 0;
    support::parallelFor(cases.size(), options.jobs, [&](std::size_t index) {
        const corpus::CaseResult result = corpus::generateCases(cases.subspan(index, 1), {.jobs = 1}).front();
        Reach& reach = reaches[index];
        reach.hasKernels = !result.kernels.empty();
        reach.fails = !result.collisions.empty() ||
                      std::ranges::count(result.candidates, Status::Failed, &corpus::CandidateResult::status) != 0;
        const std::set<coverage::SourceLine> lines =
            reach.fails ? std::set<coverage::SourceLine>() : probe.linesOf(cases[index]);

        const std::scoped_lock lock(mutex);
        for (const coverage::SourceLine& line : lines) {
            reach.lines.push_back(numbers.emplace(line, numbers.size()).first->second);
        }
        if (progress) {
            progress(++done, cases.size());
        }
    });
    return {std::move(reaches), numbers.size()};
}

/// What `cover` chose, and of what.
struct Cover {
    std::vector<std::string> ids;
    std::size_t cases = 0;
    std::size_t lines = 0;
    std::string acceptOptions;
    long branches = 0;
};

ExitStatus publish(const Cover& cover, const CoverOptions& options, const Console& console) {
    nlohmann::ordered_json json{
        {"format", corpusFormat}, {"cases", cover.cases}, {"lines", cover.lines}, {"selected", cover.ids}};
    if (cover.branches != 0) {
        json["branches"] = cover.branches;
    }
    support::writeJson(options.json, json);
    if (!options.quiet) {
        console.out << fmt::format("{}\n{} of {} cases reach the same {} lines{} of the generator. To pin them:\n"
                                   "    kernelpin accept --corpus {} --baselines DIR{} --reason TEXT\n",
                                   fmt::join(cover.ids, "\n"), cover.ids.size(), cover.cases, cover.lines,
                                   cover.branches == 0 ? "" : fmt::format(" and {} branches", cover.branches),
                                   support::shellWord(options.output.string()), cover.acceptOptions);
    }
    return ExitStatus::Success;
}

/// By source file, the lines that the runs of the generator have missed.
std::map<std::string, std::vector<std::string>> missedLines(const coverage::RunReports& reports,
                                                            const ReportChoice& choice) {
    const std::optional<coverage::Report> merged = reports.merged();
    const coverage::Report report = merged ? *merged : coverage::readReport(choice.path, choice.root);
    if (report.empty()) {
        throw support::InputError(choice.path.string() + ": the coverage report is missing or empty");
    }
    std::map<std::string, std::vector<std::string>> lines;
    for (const auto& [name, file] : report) {
        if (const long missed = file.lines.total - file.lines.covered; missed != 0) {
            const std::string ranges = coverage::lineRanges(file.uncoveredLines);
            lines[name] = {ranges.empty() ? fmt::format("{} lines that the report does not list", missed) : ranges};
        }
    }
    return lines;
}

ExitStatus runCommandGaps(const GapsOptions& options, const Console& console) {
    audit::TrialOptions trials = options.choice.generator.trialOptions(options.jobs);
    trials.progress = progressLine(console, "generating", false);
    coverage::RunReports reports(options.report.path, options.report.root);
    if (!options.report.path.empty()) {
        trials.command.around = std::bind_front(&coverage::RunReports::mergeAround, &reports);
    }
    const audit::CommandGaps gaps = audit::findCommandGaps(commandCasesFor(options.choice), trials);
    console.out << listOf("Parameter values that no kernel has", linesOf(gaps.values))
                << listOf("Pairs of features that no kernel has", linesOf(gaps.pairs))
                << listOf("Size groups that give no kernel", gaps.emptyGroups)
                << listOf("Candidates on which the generator fails", gaps.failures);
    nlohmann::ordered_json json{{"format", corpusFormat},
                                {"values", gaps.values},
                                {"pairs", gaps.pairs},
                                {"empty", gaps.emptyGroups},
                                {"failures", gaps.failures}};
    if (!options.report.path.empty()) {
        const auto lines = missedLines(reports, options.report);
        console.out << listOf("Lines of the generator that no candidate reaches", linesOf(lines));
        json["lines"] = nlohmann::ordered_json::object();
        std::ranges::for_each(lines, [&](const auto& file) { json["lines"][file.first] = file.second.front(); });
    }
    support::writeJson(options.json, json);
    return ExitStatus::Success;
}

/// A case for each size group. A config that has none stays whole.
std::vector<gate::CommandCase> splitIntoGroups(std::span<const gate::CommandCase> cases) {
    std::vector<gate::CommandCase> parts;
    for (const gate::CommandCase& each : cases) {
        for (const corpus::GroupOutline* group : each.groups) {
            parts.push_back({each.config, each.target, {group}, each.sample});
        }
        if (each.groups.empty()) {
            parts.push_back(each);
        }
    }
    return parts;
}

std::string idOfPart(const gate::CommandCase& part) {
    return part.groups.empty() ? part.id() : part.idOf(*part.groups.front());
}

struct CommandSurvey {
    coverage::Reaches reaches;
    coverage::Report total;
    std::vector<std::string> failures; ///< Of each case; empty if it has none.
    std::vector<char> hasKernels;
};

CommandSurvey survey(std::span<const gate::CommandCase> parts, const CoverOptions& options, const Console& console) {
    audit::TrialOptions trials = options.choice.generator.trialOptions(options.jobs);
    trials.progress = progressLine(console, "measuring", options.quiet);
    coverage::RunReports reports(options.report.path, options.report.root);
    CommandSurvey found{
        coverage::Reaches(parts.size()), {}, std::vector<std::string>(parts.size()), std::vector<char>(parts.size())};
    std::mutex mutex;
    audit::forEachTrial(parts.size(), trials, [&](std::size_t index) {
        std::optional<coverage::Report> report;
        audit::TrialOptions measured = trials;
        measured.command.around = [&](const auto& out, const auto& run) { report = reports.around(out, run); };
        const std::vector<corpus::Excerpt> excerpts = parts[index].excerpts();
        const audit::CommandTrial trial = audit::tryCommand(measured, parts[index], excerpts);
        const auto namesake = std::ranges::adjacent_find(trial.kernels, {}, &audit::TriedKernel::name);
        // As in `check`, only a config that kernelpin wrote may end with no valid candidate and another status than 0.
        if (trial.ending != gate::Ending::Finished && (trial.ending != gate::Ending::Rejected || excerpts.empty())) {
            found.failures[index] = trial.cause();
        } else if (namesake != trial.kernels.end()) {
            found.failures[index] = "two different kernels have the name " + namesake->name;
        } else if (report ? !coverage::listsWhatIsMissed(*report) : trial.ending == gate::Ending::Finished) {
            throw support::InputError(report ? reports.whyNotMerged()
                                             : fmt::format("{}: --generator did not write this report for {}",
                                                           options.report.path.string(), idOfPart(parts[index])));
        } else if (report) {
            const std::scoped_lock lock(mutex);
            found.hasKernels[index] = static_cast<char>(!trial.kernels.empty());
            found.reaches.add(index, *report);
            coverage::mergeInto(found.total, *report);
        }
    });
    return found;
}

ExitStatus runCommandCover(const CoverOptions& options, const Console& console) {
    if (options.report.path.empty()) {
        throw support::InputError("with --generator, cover needs the coverage report that each run of it writes, as in "
                                  "--report '{out}/coverage.json'");
    }
    const std::vector<gate::CommandCase> parts = splitIntoGroups(commandCasesFor(options.choice));
    const CommandSurvey found = survey(parts, options, console);
    for (std::size_t index = 0; index < parts.size(); ++index) {
        if (!found.failures[index].empty()) {
            console.err << fmt::format("warning: the generator fails on {}, so it is left out: {}\n",
                                       idOfPart(parts[index]), found.failures[index]);
        }
    }
    const coverage::FileCoverage total = coverage::totalOf(found.total);
    if (total.lines.covered == 0) {
        throw support::InputError(options.report.path.string() + ": no case covers a line, so there is none to select");
    }
    Cover cover{.cases = parts.size(),
                .lines = static_cast<std::size_t>(total.lines.covered),
                .acceptOptions = " --generator " + support::shellWord(options.choice.generator.command),
                .branches = total.branches.covered};
    std::vector<gate::CommandCase> chosen;
    std::map<std::string, bool> passesAsItIs;
    for (const std::size_t index : coverage::setCover(found.reaches.sets())) {
        chosen.push_back(parts[index]);
        cover.ids.push_back(idOfPart(parts[index]));
        passesAsItIs[parts[index].id()] |= found.hasKernels[index] != 0 || parts[index].expectsRejection();
    }
    if (!std::ranges::all_of(passesAsItIs, [](const auto& each) { return each.second; })) {
        cover.acceptOptions += " --allow-empty";
    }
    gate::writeSelection(options.output, chosen);
    return publish(cover, options, console);
}

} // namespace

ExitStatus runGaps(const GapsOptions& options, const Console& console) {
    if (!options.choice.generator.command.empty()) {
        return runCommandGaps(options, console);
    }
    const std::vector<corpus::Case> cases = casesFor(options.choice, options.jobs, console);
    const std::vector<corpus::CaseResult> results =
        corpus::generateCases(cases, {.jobs = options.jobs, .progress = progressLine(console, "generating", false)});
    const audit::Gaps gaps = audit::findGaps(cases, results, options.jobs);
    console.out << listOf("Parameter values that no candidate has", linesOf(gaps.values))
                << listOf("Pairs of features that no kernel has", linesOf(gaps.pairs))
                << listOf("Diagnostic codes that no candidate gets", gaps.codes)
                << listOf("Opcodes that no kernel holds", gaps.opcodes);
    support::writeJson(options.json, {{"format", corpusFormat},
                                      {"values", gaps.values},
                                      {"pairs", gaps.pairs},
                                      {"codes", gaps.codes},
                                      {"opcodes", gaps.opcodes}});
    return ExitStatus::Success;
}

ExitStatus runCover(const CoverOptions& options, const Console& console) {
    if (!options.choice.generator.command.empty()) {
        return runCommandCover(options, console);
    }
    const std::vector<corpus::Case> cases = casesFor(options.choice, options.jobs, console);
    const Survey surveyed = survey(cases, options, console);
    std::vector<std::vector<std::size_t>> sets;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        sets.push_back(surveyed.cases[index].lines);
        if (surveyed.cases[index].fails) {
            console.err << "warning: the generator fails on " << cases[index].id() << ", so it is left out\n";
        }
    }

    std::vector<corpus::Case> chosen;
    std::vector<std::string> ids;
    bool needsAllowEmpty = false;
    for (const std::size_t index : coverage::setCover(sets)) {
        chosen.push_back(cases[index]);
        ids.push_back(cases[index].id());
        needsAllowEmpty = needsAllowEmpty || (!surveyed.cases[index].hasKernels && !cases[index].expectsRejection());
    }
    corpus::writeSelection(options.output, chosen);
    return publish({ids, cases.size(), surveyed.lines, needsAllowEmpty ? " --allow-empty" : ""}, options, console);
}

} // namespace kernelpin::cli
