#pragma once

#include "harness/cli/program.hpp"
#include "harness/corpus/case.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::cli {

/// The options by which the corpus tools and the name audit choose their cases.
struct CorpusChoice {
    std::filesystem::path corpus = "corpus";
    std::string arch; ///< Empty: every target.
    std::optional<std::uint64_t> sample;
};

/// The chosen cases that are not expected to fail. Prints the configs' warnings. Throws InputError if there are none.
std::vector<corpus::Case> casesFor(const CorpusChoice& choice, unsigned jobs, const Console& console);

} // namespace kernelpin::cli
