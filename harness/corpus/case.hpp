#pragma once

#include "generator/config/config.hpp"
#include "generator/target/target.hpp"
#include "library/logic/logic.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::corpus {

/// One size group of one config file, on one target.
struct Case {
    std::string file; ///< Relative to the corpus folder, with forward slashes: "gemm/f16_tn.yaml".
    const target::Target* target = nullptr;
    int problem = 0; ///< Index into `BenchmarkProblems`.
    int group = 0;   ///< Index among the problem's size groups.
    std::shared_ptr<const config::Config> config;
    /// Generate a seeded choice of this many candidates. Callers set it, from `--sample` or from a baseline.
    std::optional<std::uint64_t> sample;
    std::filesystem::path path;                  ///< Where the file was read from.
    std::shared_ptr<const library::Logic> logic; ///< If the file is a logic file. `config` then has its solutions.

    /// "gemm/f16_tn.yaml:gfx942:problem2", or "...:problem2.1" for its second size group.
    std::string id() const;
    const config::SizeGroup& sizeGroup() const;
    config::ProblemType problemType() const;

    /// Whether the file has the mark, alone or for this target: `skip` or `skip-gfx942`.
    bool hasMark(std::string_view mark) const;
    /// Whether a mark, or the file's wave size, rules this target out.
    bool isSkipped() const;
    /// Whether the file is marked `xfail` or `xfail-<target>`.
    bool expectsFailure() const;
    /// Whether the file or the size group declares, with `ExpectRejection`, that no candidate gives a kernel here.
    bool expectsRejection() const;

    /// 16 hex digits that change with the problem type, the fork or a global parameter that can change code. They
    /// ignore layout, spelling, comments and problem sizes, and do not depend on the parameter table's defaults.
    std::string fingerprint() const;
    /// The ascending indices into the fork of the candidates to generate: all, or the sample. The sample depends only
    /// on its size and the fork's. Throws InputError when there are more than `maxCandidates`.
    std::vector<std::uint64_t> candidateIndices() const;
};

/// The most candidates that one case generates, and that the cases of one file generate for one target.
constexpr std::uint64_t maxCandidates = 1'000'000;

/// Throws InputError if the cases pass that limit.
void requireFewEnoughCandidates(std::span<const Case> cases);

/// Every size group of a config on one target, whatever its marks say. A logic file has one, on its own target.
std::vector<Case> casesOf(const std::string& file, const std::shared_ptr<const config::Config>& config,
                          const target::Target& target, const std::shared_ptr<const library::Logic>& logic = {});

/// Whether an id is chosen: by no filters at all, or by one that occurs in it. In a filter, `*` and `?` are wildcards.
/// A filter that ends in a problem index chooses just that case: "problem1" is not "problem10" or "problem1.1".
bool matchesFilters(std::string_view id, std::span<const std::string> filters);

} // namespace kernelpin::corpus
