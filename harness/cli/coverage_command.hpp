#pragma once

#include "harness/cli/program.hpp"
#include "harness/gate/check.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::cli {

struct CoverageOptions {
    std::filesystem::path floors = "coverage/floors.json";
    std::filesystem::path report; ///< Any that `readReport` reads. Empty: measure the corpus.
    std::filesystem::path corpus = "corpus";
    std::filesystem::path baselines = "baselines";
    std::filesystem::path output = "build/coverage"; ///< Where a measurement leaves its reports.
    std::string base;                                ///< A git revision, for `check`.
    std::string file;                                ///< Like the reason, for `lower`.
    std::string reason;
    unsigned jobs = 0;
    bool quiet = false;
    std::filesystem::path json;
    /// The cases to measure, if a check has already found which pass.
    std::optional<std::vector<corpus::Case>> passingCases;
    bool hasNoBase = false;
    std::filesystem::path root = "."; ///< The top of the project, where the report was made.
    bool total = false;               ///< `raise` adds a floor for the whole, and `lower` lowers it.
    std::optional<double> tolerance;  ///< In percentage points. `raise` narrows it, and `lower` widens it.
};

/// The cases of a run that passed and were expected to. Only what they reach is pinned.
std::vector<corpus::Case> casesThatAddCoverage(const gate::Run& run);

/// Whether there are floors that were raised from a report, so that only a report can meet them.
bool floorsNeedReport(const CoverageOptions& options);

ExitStatus runCoverageCheck(const CoverageOptions& options, const Console& console);
ExitStatus runCoverageRaise(const CoverageOptions& options, const Console& console);
ExitStatus runCoverageLower(const CoverageOptions& options, const Console& console);

} // namespace kernelpin::cli
