#include "harness/cli/corpus_command.hpp"

#include "harness/audit/gaps.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/selection.hpp"
#include "harness/coverage/probe.hpp"
#include "harness/coverage/set_cover.hpp"
#include "harness/support/json.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/process.hpp"

#include <fmt/format.h>
#include <mutex>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

constexpr int formatVersion = 1;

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
    coverage::Probe probe;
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

} // namespace

ExitStatus runGaps(const GapsOptions& options, const Console& console) {
    const std::vector<corpus::Case> cases = casesFor(options.choice, options.jobs, console);
    const std::vector<corpus::CaseResult> results =
        corpus::generateCases(cases, {.jobs = options.jobs, .progress = progressLine(console, "generating", false)});
    const audit::Gaps gaps = audit::findGaps(cases, results, options.jobs);
    console.out << listOf("Parameter values that no candidate has", linesOf(gaps.values))
                << listOf("Pairs of features that no kernel has", linesOf(gaps.pairs))
                << listOf("Diagnostic codes that no candidate gets", gaps.codes)
                << listOf("Opcodes that no kernel holds", gaps.opcodes);
    support::writeJson(options.json, {{"format", formatVersion},
                                      {"values", gaps.values},
                                      {"pairs", gaps.pairs},
                                      {"codes", gaps.codes},
                                      {"opcodes", gaps.opcodes}});
    return ExitStatus::Success;
}

ExitStatus runCover(const CoverOptions& options, const Console& console) {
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
    support::writeJson(
        options.json,
        {{"format", formatVersion}, {"cases", cases.size()}, {"lines", surveyed.lines}, {"selected", ids}});
    if (!options.quiet) {
        console.out << fmt::format("{}\n{} of {} cases reach the same {} lines of the generator. To pin them:\n"
                                   "    kernelpin accept --corpus {} --baselines DIR{} --reason TEXT\n",
                                   fmt::join(ids, "\n"), chosen.size(), cases.size(), surveyed.lines,
                                   support::shellWord(options.output.string()),
                                   needsAllowEmpty ? " --allow-empty" : "");
    }
    return ExitStatus::Success;
}

} // namespace kernelpin::cli
