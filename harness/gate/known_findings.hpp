// Tells new findings from known ones. docs/gate-owners/known-findings.md gives the rules.
#pragma once

#include "harness/baseline/baseline.hpp"

#include <span>

namespace kernelpin::gate {

/// A kernel's findings as a baseline saves them, with no reasons.
baseline::KnownFindings knownFindingsOf(const run::KernelResult& result);

/// The findings of one key that go beyond what is known.
struct Excess {
    /// Each as it shows in the first launch in which it is new. Some may be known, if `count` is smaller.
    std::vector<run::Finding> findings;
    std::size_t count = 0;
    std::string remark; ///< How they differ from the known ones of their key. Empty if there are none.
};

std::map<baseline::FindingKey, Excess> findNew(const run::KernelResult& result, const baseline::KnownFindings& known);

} // namespace kernelpin::gate
