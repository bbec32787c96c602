#include "harness/cli/accept_command.hpp"

#include "harness/gate/accept.hpp"
#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/error.hpp"
#include "harness/support/folder_lock.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <istream>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

using gate::Decision;
using support::InputError;

/// Shows each case and asks, until told to take or leave the rest.
class Review {
public:
    explicit Review(const Console& console) : console_(console) {}

    bool operator()(const report::CaseReport& each) {
        if (!forTheRest_) {
            console_.out << report::summariseCase(each);
        }
        while (!forTheRest_) {
            console_.out << report::printable(fmt::format("Accept {}? [y]es, [n]o, [a]ll the rest, [q]uit: ", each.id))
                         << std::flush;
            std::string line;
            const std::string_view answer = std::getline(*console_.keyboard, line) ? support::trimmed(line) : "q";
            switch (answer.empty() ? ' ' : std::tolower(static_cast<unsigned char>(answer.front()))) {
            case 'y': return true;
            case 'n': return false;
            case 'a': forTheRest_ = true; break;
            case 'q': forTheRest_ = false; break;
            default: break;
            }
        }
        return *forTheRest_;
    }

private:
    const Console& console_;
    std::optional<bool> forTheRest_;
};

gate::AcceptOptions acceptOptions(const AcceptOptions& options, const Console& console) {
    gate::AcceptOptions result{.reason = std::string(support::trimmed(options.reason)),
                               .isDryRun = options.isDryRun,
                               .savesAssembly = options.keepsAssembly};
    if (result.reason.empty() && !options.isDryRun) {
        throw InputError("accept needs --reason TEXT, which is saved with each case that it rewrites");
    }
    if (options.allowsFindings && options.kernels.empty() && options.generator.empty()) {
        throw InputError(
            "--allow-findings needs --kernels or --generator: kernelpin's own kernels may have no findings");
    }
    for (const std::string& name : options.only) {
        result.only.push_back(baseline::changeKindNames.parse(name));
    }
    if (options.reviews) {
        if (console.keyboard == nullptr) {
            throw InputError("--review needs a terminal; --dry-run shows what would be accepted");
        }
        result.review = Review(console);
    }
    return result;
}

report::Report casesWith(const gate::Run& run, std::span<const Decision> decisions,
                         std::initializer_list<Decision> wanted) {
    report::Report part;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        if (std::ranges::count(wanted, decisions[i]) != 0) {
            part.cases.push_back(run.report.cases[i]);
        }
    }
    return part;
}

void printOutcome(const gate::Run& run, std::span<const Decision> decisions, const AcceptOptions& options,
                  const Console& console) {
    const auto count = [&](Decision decision) { return std::ranges::count(decisions, decision); };
    report::Report refused = casesWith(run, decisions, {Decision::Refused});
    for (report::CaseReport& each : refused.cases) {
        std::erase_if(each.problems, [](const report::Problem& problem) { return !problem.blocksAccept(); });
    }
    console.out << report::describeProblems(refused.cases);
    if (!options.quiet) {
        report::Report taken = casesWith(run, decisions, {Decision::Written, Decision::Pruned});
        console.out << report::describeCauses(report::groupKnownFindings(taken.cases));
        // The causes above say all there is to say of a new kernel's findings.
        for (report::CaseReport& each : taken.cases) {
            if (each.has(report::ProblemKind::MissingBaseline)) {
                std::erase_if(each.changes,
                              [](const auto& change) { return change.kind == baseline::ChangeKind::Findings; });
            }
        }
        console.out << report::describeChanges(taken.cases);
    }
    for (const std::string& error : run.report.errors) {
        console.out << report::printable("error: " + error) << '\n';
    }
    if (options.quiet && refused.cases.empty()) {
        return;
    }
    const report::Report skipped = casesWith(run, decisions, {Decision::Skipped});
    if (std::ranges::any_of(skipped.cases,
                            [](const auto& each) { return each.has(report::ProblemKind::OrphanedBaseline); })) {
        console.out
            << "Orphaned baselines remain. They go only in a run that leaves out no case, by a filter, --arch or "
               "--shard, and refuses none.\n";
    }
    console.out << report::describeKernels(run.report) << ".\n";
    console.out << fmt::format(
        "{}{} written, {} pruned, {} unchanged, {} skipped, {} refused.\n",
        options.isDryRun ? "Dry run, nothing touched. Would be: " : "Baselines: ", count(Decision::Written),
        count(Decision::Pruned), count(Decision::Unchanged), count(Decision::Skipped), count(Decision::Refused));
}

void writeResults(const gate::Run& run, std::span<const Decision> decisions, const AcceptOptions& options) {
    if (options.json.empty()) {
        return;
    }
    nlohmann::ordered_json results = nlohmann::ordered_json::parse(report::toJson(run.report));
    results["command"] = "accept";
    results["dry_run"] = options.isDryRun;
    for (std::size_t i = 0; i < decisions.size(); ++i) {
        results["cases"][i]["decision"] = gate::decisionNames[decisions[i]];
    }
    for (const char* aboutTheCheck : {"passed", "headline", "accept"}) {
        results.erase(aboutTheCheck);
    }
    support::writeJson(options.json, results);
}

} // namespace

ExitStatus runAccept(const AcceptOptions& options, const Console& console) {
    const gate::AcceptOptions accepting = acceptOptions(options, console);
    // The turn covers the check, because what is saved depends on the baselines that the check read.
    const auto lock =
        options.isDryRun ? nullptr : std::make_unique<support::FolderLock>(options.baselines, console.err);
    gate::Options checking = options.resolve(console, options.quiet);
    checking.saves = true;
    const gate::Run run = gate::check(checking);
    const std::vector<Decision> decisions = gate::accept(run, options.baselines, accepting);
    printOutcome(run, decisions, options, console);
    writeResults(run, decisions, options);
    if (std::ranges::any_of(run.report.cases,
                            [](const auto& each) { return each.has(report::ProblemKind::Unreadable); })) {
        return ExitStatus::BadInput;
    }
    const bool refuses = !run.report.errors.empty() || std::ranges::count(decisions, Decision::Refused) != 0;
    return refuses ? ExitStatus::Findings : ExitStatus::Success;
}

} // namespace kernelpin::cli
