#pragma once

#include "harness/gate/check.hpp"

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace kernelpin::gate {

struct AcceptOptions {
    std::string reason;
    std::vector<baseline::ChangeKind> only; ///< If not empty, a case with any other kind of change is left as it is.
    bool isDryRun = false;
    bool savesAssembly = false;
    /// If set, it decides on each case that would otherwise be accepted.
    std::function<bool(const report::CaseReport&)> review;
};

enum class Decision {
    Unchanged,
    Written,
    Pruned,
    Skipped, ///< By `only` or by the review, or as an orphan after an incomplete run.
    Refused,
};
constexpr support::Names<Decision, 5> decisionNames{{"unchanged", "written", "pruned", "skipped", "refused"}};

/// Brings the baselines of a run's failed cases up to date, and returns what it did with each case of the report.
/// It changes nothing if the run has errors.
std::vector<Decision> accept(const Run& run, const std::filesystem::path& baselines, const AcceptOptions& options);

} // namespace kernelpin::gate
