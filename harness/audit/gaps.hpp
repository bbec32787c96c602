#pragma once

#include "harness/corpus/generation.hpp"

#include <map>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::audit {

/// What no case reaches.
struct Gaps {
    /// By parameter: built values that no candidate has, as written, by default or once resolved.
    std::map<std::string, std::vector<std::string>> values;
    /// By feature, such as "SourceSwap=1": later features that kernels have, though none has both.
    std::map<std::string, std::vector<std::string>> pairs;
    std::vector<std::string> codes;
    std::vector<std::string> opcodes; ///< That the generator knows, and no kernel holds.
};

/// `results` are those of `cases`.
Gaps findGaps(std::span<const corpus::Case> cases, std::span<const corpus::CaseResult> results, unsigned jobs);

} // namespace kernelpin::audit
