#include "harness/cli/gate_command.hpp"

#include "harness/cli/audit_names_command.hpp"
#include "harness/cli/lint_command.hpp"
#include "harness/coverage/merge.hpp"
#include "harness/coverage/run_reports.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/json.hpp"

#include <chrono>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <sstream>

namespace kernelpin::cli {
namespace {

constexpr int gateFormat = 1;

struct StepResult {
    std::string_view name;
    std::optional<ExitStatus> status; ///< Absent if it was skipped.
    double seconds = 0;
    std::string note;
    std::string output;

    std::string_view verdict() const {
        return !status ? "skipped" : status == ExitStatus::Success ? "passed" : "failed";
    }
};

class Gate {
public:
    Gate(const GateOptions& options, const Console& console)
        : options_(options), console_(console), reports_(options.coverage.report, options.coverage.root) {}

    std::vector<StepResult> run() {
        const CheckOptions& check = options_.check;
        const bool isForeign = !check.kernels.empty() || !check.generator.empty();
        const bool needsReport = !options_.coverage.report.empty() || floorsNeedReport(options_.coverage);
        const std::string_view ifForeign = needsReport ? "" : "another generator's coverage needs --report";
        const bool isPart = !check.filters.empty() || !check.arch.empty() || check.shardName != "1/1" || check.sample;
        step("lint", check.kernels.empty() ? "" : "there are no configs", &Gate::lint);
        step("check", "", &Gate::check);
        const bool flips = check.generator.empty() || options_.bases;
        step("audit-names", flips ? "" : "check has compared the names; --bases N flips parameters too",
             &Gate::auditNames);
        const std::string_view ifOutside = isOutside() ? "the generator's source is not here" : "";
        const std::string_view ifPart = isPart ? "floors hold for the whole corpus" : ifOutside;
        const bool isPartOfRuns = reports_.wasWritten() && (!check.filters.empty() || check.shardName != "1/1");
        step("coverage", isForeign && !isPartOfRuns ? ifForeign : ifPart, &Gate::coverage);
        saveVerdict();
        return std::move(results_);
    }

private:
    /// The corpus is a user's own, so it need not cover the generator.
    bool isOutside() const {
        return options_.coverage.report.empty() && !std::filesystem::exists(options_.coverage.floors) &&
               !std::filesystem::exists("coverage/probe.cmake");
    }

    /// The reports are those of `check`, and must not be green if another step failed.
    void saveVerdict() {
        constexpr std::size_t longest = 4000;
        report::Report report = report_.value_or(report::Report{.command = "check"});
        for (const StepResult& each : results_) {
            if (each.status > ExitStatus::Success && !(each.name == "check" && report_)) {
                report.errors.push_back(fmt::format("{} failed: {}", each.name, each.output.substr(0, longest)));
            }
        }
        saveReports(report, options_.check);
    }

    void step(std::string_view name, std::string_view reasonToSkip, ExitStatus (Gate::*work)(const Console&)) {
        StepResult& result = results_.emplace_back(name);
        result.note = std::ranges::count(options_.skipped, name) != 0 ? "--skip" : reasonToSkip;
        if (!result.note.empty()) {
            return;
        }
        console_.out << (options_.quiet ? "" : fmt::format("== {}\n", name)) << std::flush;
        const auto start = std::chrono::steady_clock::now();
        std::ostringstream output;
        std::string failure;
        try {
            result.status = (this->*work)(
                {output, console_.err, console_.isTerminal, console_.keyboard, console_.programName, console_.bar});
        } catch (const std::runtime_error& error) {
            failure = error.what();
            result.status = ExitStatus::BadInput;
            result.note = "it could not run";
        }
        console_.out << output.str() << std::flush;
        console_.err << (failure.empty() ? "" : "kernelpin: " + failure + '\n');
        result.output = failure.empty() ? output.str() : failure;
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        console_.out << (options_.quiet ? "" : "\n") << std::flush;
    }

    GeneratorChoice generator() const {
        return {options_.check.generator, options_.check.timeLimitSeconds, options_.check.llvm};
    }

    /// Only another generator's kernels depend on it.
    std::string arch() const {
        const CheckOptions& check = options_.check;
        std::string name = check.kernels.empty() && check.generator.empty() ? "" : check.arch;
        std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
        return name;
    }

    ExitStatus lint(const Console& console) {
        return runLint({.paths = {options_.check.corpus},
                        .generator = generator(),
                        .arch = arch(),
                        .jobs = options_.jobs,
                        .quiet = options_.quiet},
                       console);
    }

    ExitStatus check(const Console& console) {
        CheckOptions check = options_.check;
        check.junit = check.markdown = check.html = ""; // They wait for the other steps.
        check.jobs = options_.jobs;
        check.quiet = options_.quiet;
        if (!check.generator.empty() && !options_.coverage.report.empty()) {
            check.aroundGenerator = std::bind_front(&coverage::RunReports::mergeAround, &reports_);
        }
        CheckResult result = checkAndReport(check, console);
        passingCases_ = casesThatAddCoverage(result.run);
        if (const report::KernelCounts kernels = totalKernels(result.run.report); kernels.verified < kernels.total) {
            results_.back().note = describeKernels(result.run.report);
        }
        report_ = std::move(result.run.report);
        return result.status;
    }

    ExitStatus auditNames(const Console& console) {
        AuditNamesOptions audit{.jobs = options_.jobs, .quiet = options_.quiet, .showsTable = false};
        audit.choice = {.corpus = options_.check.corpus, .arch = arch(), .generator = generator()};
        audit.kernels = options_.check.kernels;
        audit.bases = options_.bases;
        audit.notFlipped = options_.notFlipped;
        audit.comparesCases = false;
        audit.generate = options_.check.generate;
        return runAuditNames(audit, console);
    }

    ExitStatus coverage(const Console& console) {
        CoverageOptions coverage = options_.coverage;
        coverage.corpus = options_.check.corpus;
        coverage.baselines = options_.check.baselines;
        coverage.jobs = options_.jobs;
        coverage.quiet = options_.quiet;
        coverage.passingCases = passingCases_;
        if (const std::optional<coverage::Report> merged = reports_.merged()) {
            coverage.report = coverage.output / "merged.json";
            coverage::writeReport(coverage.report, *merged);
            console_.out << (options_.quiet
                                 ? ""
                                 : fmt::format("What the runs cover together: {}\n", coverage.report.string()));
            if (reports_.runsWithNoReport() != 0) {
                console_.err << fmt::format("warning: {} wrote no report\n",
                                            report::counted(reports_.runsWithNoReport(), "run"));
            }
        }
        return runCoverageCheck(coverage, console);
    }

    const GateOptions& options_;
    const Console& console_;
    std::optional<std::vector<corpus::Case>> passingCases_;
    std::optional<report::Report> report_;
    coverage::RunReports reports_;
    std::vector<StepResult> results_;
};

} // namespace

ExitStatus runGate(const GateOptions& options, const Console& console) {
    ExitStatus worst = ExitStatus::Success;
    nlohmann::ordered_json steps = nlohmann::ordered_json::array();
    std::string table = fmt::format("{:<13}{:<9}{:>7}\n", "step", "result", "seconds");
    for (const StepResult& step : Gate(options, console).run()) {
        worst = std::max(worst, step.status.value_or(ExitStatus::Success));
        table += fmt::format("{:<13}{:<9}{:>7}{}\n", step.name, step.verdict(),
                             step.status ? fmt::format("{:.1f}", step.seconds) : "-",
                             step.note.empty() ? "" : "  " + step.note);
        steps.push_back({{"name", step.name}, {"result", step.verdict()}, {"note", step.note}});
    }
    if (!options.quiet || worst != ExitStatus::Success) {
        console.out << table;
    }
    support::writeJson(options.json, {{"format", gateFormat}, {"steps", steps}});
    return worst;
}

} // namespace kernelpin::cli
