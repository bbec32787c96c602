#include "harness/gate/accept.hpp"

#include <algorithm>

namespace kernelpin::gate {
namespace {

using report::CaseReport;

bool hasOnlyKinds(const CaseReport& each, std::span<const baseline::ChangeKind> kinds) {
    // What a damaged baseline held is unknown, so its change is of no one kind.
    return !each.changes.empty() && std::ranges::all_of(each.changes, [&](const baseline::Change& change) {
        return std::ranges::count(kinds, change.kind) != 0;
    });
}

Decision decide(const CaseReport& each, const Update& update, bool mayPrune, const AcceptOptions& options) {
    if (each.passed()) {
        return Decision::Unchanged;
    }
    if (!each.isAcceptable()) {
        return Decision::Refused;
    }
    if ((!update.baseline && !mayPrune) || (!options.only.empty() && !hasOnlyKinds(each, options.only)) ||
        (options.review && !options.review(each))) {
        return Decision::Skipped;
    }
    return update.baseline ? Decision::Written : Decision::Pruned;
}

} // namespace

std::vector<Decision> accept(const Run& run, const std::filesystem::path& baselines, const AcceptOptions& options) {
    const std::vector<CaseReport>& cases = run.report.cases;
    if (!run.report.errors.empty()) {
        return std::vector(cases.size(), Decision::Skipped);
    }
    const bool mayPrune = run.isComplete && std::ranges::all_of(cases, [](const CaseReport& each) {
                              return each.passed() || each.isAcceptable();
                          });
    // Every question is asked before anything is written, so that breaking off a review changes nothing.
    std::vector<Decision> decisions;
    decisions.reserve(cases.size());
    for (std::size_t i = 0; i < cases.size(); ++i) {
        decisions.push_back(decide(cases[i], run.updates[i], mayPrune, options));
    }
    if (options.isDryRun) {
        return decisions;
    }

    const baseline::Store store(baselines);
    for (std::size_t i = 0; i < cases.size(); ++i) {
        const Update& update = run.updates[i];
        const bool isWritten = decisions[i] == Decision::Written;
        if (isWritten) {
            baseline::Baseline accepted = *update.baseline;
            accepted.reason = options.reason;
            store.save(accepted);
        }
        const bool gainsAssembly = options.savesAssembly && decisions[i] == Decision::Unchanged;
        if (!update.assembly.empty() && (isWritten || gainsAssembly)) {
            store.saveAssembly(cases[i].id, update.assembly);
        }
        if (!update.obsolete.empty() && (isWritten || decisions[i] == Decision::Pruned)) {
            store.remove(update.obsolete);
        }
    }
    return decisions;
}

} // namespace kernelpin::gate
