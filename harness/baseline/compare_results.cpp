#include "harness/baseline/compare_results.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::baseline {
namespace {

using record::DiffRow;
using run::PinnedLaunch;

constexpr std::string_view identical = "code changed, results identical: ";
constexpr std::string_view different = "code changed, results differ: ";

const PinnedLaunch* launchNamed(std::span<const PinnedLaunch> launches, const std::string& name) {
    const auto found = std::ranges::find(launches, name, &PinnedLaunch::name);
    return found == launches.end() ? nullptr : &*found;
}

} // namespace

ResultComparison compareResults(std::span<const PinnedLaunch> before, std::span<const PinnedLaunch> after,
                                bool isCodeChanged) {
    ResultComparison comparison;
    const auto report = [&](const PinnedLaunch& launch, std::string_view what) {
        comparison.changes.push_back({ChangeKind::Checked, fmt::format("launch {} {}", launch.name, what)});
    };
    for (const PinnedLaunch& old : before) {
        if (launchNamed(after, old.name) == nullptr) {
            report(old, "is gone");
        }
    }
    std::vector<DiffRow> rows;
    bool isAnyCompared = false;
    bool isAnyCutShort = false;
    bool isAnyUnheld = false;
    for (const PinnedLaunch& now : after) {
        const PinnedLaunch* old = launchNamed(before, now.name);
        if (old == nullptr || old->inputs != now.inputs) {
            report(now, old == nullptr ? "is new" : "has other inputs");
            continue;
        }
        if (old->expectations != now.expectations) {
            report(now, "has other expectations or tolerances");
        }
        // A side on which the kernel did not end has no outputs, and a finding that says so.
        isAnyCutShort |= old->outputs.size() != now.outputs.size();
        for (std::size_t i = 0; i < now.outputs.size() && old->outputs.size() == now.outputs.size(); ++i) {
            const run::PinnedOutput& output = now.outputs[i];
            isAnyCompared = true;
            if (output.digest != old->outputs[i].digest && (isCodeChanged || !output.isCompared)) {
                isAnyUnheld |= !output.isCompared;
                rows.push_back({DiffRow::Kind::Gap, fmt::format("{} of launch {}", output.name, now.name)});
                rows.push_back({DiffRow::Kind::Changed, "", describeDistance(old->outputs[i], output)});
            }
        }
    }
    comparison.verdict = !rows.empty() ? different : isAnyCompared && !isAnyCutShort ? identical : "";
    if (!rows.empty()) {
        comparison.changes.push_back(
            {.kind = ChangeKind::Results,
             .summary = isAnyUnheld ? "results differ" : "results differ, and `expect` judges them",
             .instructions = {std::move(rows)}});
    }
    return comparison;
}

std::string_view withoutVerdict(std::string_view summary) {
    for (const std::string_view verdict : {identical, different}) {
        summary.remove_prefix(summary.starts_with(verdict) ? verdict.size() : 0);
    }
    return summary;
}

} // namespace kernelpin::baseline
