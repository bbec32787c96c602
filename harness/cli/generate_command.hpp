#pragma once

#include "generator/config/parameters.hpp"
#include "harness/cli/program.hpp"
#include "harness/corpus/generation.hpp"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>

namespace kernelpin::cli {

struct GenerateOptions {
    std::filesystem::path config;
    std::string arch;
    std::filesystem::path output;
    std::optional<std::string> problem; ///< "2" for every size group of a problem, "2.1" for one.
    std::optional<std::uint64_t> sample;
    std::optional<config::Release> runtime; ///< In place of the one that the file is written for.
    corpus::GenerateFunction generate = kernelpin::generate;
    unsigned jobs = 0;
    bool quiet = false;
    std::filesystem::path json;
};

/// Writes a `.s` file for each distinct kernel of a config, and `candidates.jsonl`.
ExitStatus runGenerate(const GenerateOptions& options, const Console& console);

} // namespace kernelpin::cli
