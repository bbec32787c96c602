#pragma once

#include "generator/generate.hpp"
#include "harness/record/record.hpp"

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::baseline {

/// Who made a case's kernels. Baselines of different origins can share a folder.
enum class Origin {
    Corpus,    ///< Our generator. A case is a size group on a target.
    Generator, ///< `--generator`. A case is a config on a target.
    Kernels,   ///< `--kernels`. A case is a file.
};

/// One candidate, or one kernel of another generator.
struct Entry {
    std::string key; ///< The candidate's fork values, or else the kernel's name.
    Status status = Status::Accepted;
    std::vector<std::string> diagnosticCodes;
    std::optional<record::Record> kernel;
    std::string launch; ///< The values that reach the kernel as arguments.

    bool operator==(const Entry&) const = default;
};

struct Diagnostic {
    std::string code;
    std::string message;

    auto operator<=>(const Diagnostic&) const = default;
};

/// All that is pinned about one case.
struct Baseline {
    std::string id;
    Origin origin = Origin::Corpus;
    std::string target;
    std::optional<int> problem;
    std::optional<int> group;
    std::string input; ///< A fingerprint of the config.
    std::optional<std::uint64_t> sample;
    bool allowsEmpty = false;
    std::string reason;
    std::map<Diagnostic, int> diagnostics; ///< How often each was given.
    std::vector<Entry> entries;            ///< Sorted by key.
    std::map<int, int> indices;            ///< Of a logic file: each solution's index in the library, by its place.
    std::map<std::string, std::string> selections; ///< Of a logic file: what the library selects, by size.

    bool operator==(const Baseline&) const = default;

    /// Candidates that share a kernel count once.
    std::size_t kernelCount() const;
    void sortEntries();
};

/// The assembly of a case's kernels, by code digest.
using Assembly = std::map<std::string, std::string>;

} // namespace kernelpin::baseline
