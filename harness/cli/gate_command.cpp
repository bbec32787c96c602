#include "harness/cli/gate_command.hpp"

#include "harness/cli/audit_names_command.hpp"
#include "harness/cli/lint_command.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/json.hpp"

#include <chrono>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

constexpr int formatVersion = 1;

struct StepResult {
    std::string_view name;
    std::optional<ExitStatus> status; ///< Absent if it was skipped.
    double seconds = 0;
    std::string note;

    std::string_view verdict() const {
        return !status ? "skipped" : status == ExitStatus::Success ? "passed" : "failed";
    }
};

class Gate {
public:
    Gate(const GateOptions& options, const Console& console) : options_(options), console_(console) {}

    std::vector<StepResult> run() {
        const CheckOptions& check = options_.check;
        const bool isForeign = !check.kernels.empty() || !check.generator.empty();
        const bool needsReport = !options_.coverage.report.empty() || floorsNeedReport(options_.coverage);
        const std::string_view ifForeign = needsReport ? "" : "another generator's coverage needs --report";
        const bool isPart = !check.filters.empty() || !check.arch.empty() || check.shardName != "1/1" || check.sample;
        step("lint", check.kernels.empty() ? "" : "there are no configs", &Gate::lint);
        step("check", "", &Gate::check);
        step("audit-names", check.generator.empty() ? "" : "check has compared the names", &Gate::auditNames);
        const std::string_view ifOutside = isOutside() ? "the generator's source is not here" : "";
        const std::string_view ifPart = isPart ? "floors hold for the whole corpus" : ifOutside;
        step("coverage", isForeign ? ifForeign : ifPart, &Gate::coverage);
        return std::move(results_);
    }

private:
    /// The corpus is a user's own, so it need not cover the generator.
    bool isOutside() const {
        return options_.coverage.report.empty() && !std::filesystem::exists(options_.coverage.floors) &&
               !std::filesystem::exists("generator");
    }

    void step(std::string_view name, std::string_view reasonToSkip, ExitStatus (Gate::*work)()) {
        StepResult& result = results_.emplace_back(name);
        result.note = std::ranges::count(options_.skipped, name) != 0 ? "--skip" : reasonToSkip;
        if (!result.note.empty()) {
            return;
        }
        console_.out << (options_.quiet ? "" : fmt::format("== {}\n", name)) << std::flush;
        const auto start = std::chrono::steady_clock::now();
        try {
            result.status = (this->*work)();
        } catch (const std::runtime_error& error) {
            console_.err << "kernelpin: " << error.what() << '\n';
            result.status = ExitStatus::BadInput;
            result.note = "it could not run";
        }
        result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        console_.out << (options_.quiet ? "" : "\n") << std::flush;
    }

    ExitStatus lint() {
        return runLint({.paths = {options_.check.corpus}, .jobs = options_.jobs, .quiet = options_.quiet}, console_);
    }

    ExitStatus check() {
        CheckOptions check = options_.check;
        check.jobs = options_.jobs;
        check.quiet = options_.quiet;
        const CheckResult result = checkAndReport(check, console_);
        passingCases_ = casesThatAddCoverage(result.run);
        if (const report::KernelCounts kernels = totalKernels(result.run.report); kernels.verified < kernels.total) {
            results_.back().note = describeKernels(result.run.report);
        }
        return result.status;
    }

    ExitStatus auditNames() {
        AuditNamesOptions audit{.jobs = options_.jobs, .quiet = options_.quiet, .showsTable = false};
        audit.choice.corpus = options_.check.corpus;
        audit.kernels = options_.check.kernels;
        audit.choice.arch = audit.kernels.empty() ? "" : options_.check.resolve(console_, true).arch;
        audit.llvm = options_.check.llvm;
        audit.generate = options_.check.generate;
        return runAuditNames(audit, console_);
    }

    ExitStatus coverage() {
        CoverageOptions coverage = options_.coverage;
        coverage.corpus = options_.check.corpus;
        coverage.baselines = options_.check.baselines;
        coverage.jobs = options_.jobs;
        coverage.quiet = options_.quiet;
        coverage.passingCases = passingCases_;
        return runCoverageCheck(coverage, console_);
    }

    const GateOptions& options_;
    const Console& console_;
    std::optional<std::vector<corpus::Case>> passingCases_;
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
    support::writeJson(options.json, {{"format", formatVersion}, {"steps", steps}});
    return worst;
}

} // namespace kernelpin::cli
