#pragma once

#include "harness/baseline/compare.hpp"

namespace kernelpin::baseline {

/// What the launches of a launch file show of one kernel on two sides.
struct ResultComparison {
    std::vector<Change> changes; ///< With no subject and no sides.
    /// To go before the summary of a change to the code. Empty if no launch of the two sides had the same inputs.
    std::string_view verdict;
};

/// An output that meets its expectation is a change only beside a change to the code.
ResultComparison compareResults(std::span<const run::PinnedLaunch> before, std::span<const run::PinnedLaunch> after,
                                bool isCodeChanged);

/// A summary of a change to the code, without that verdict.
std::string_view withoutVerdict(std::string_view summary);

} // namespace kernelpin::baseline
