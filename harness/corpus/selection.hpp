// A selection names some cases of a folder of configs, by explicit problem index. It can stand in for a corpus.
#pragma once

#include "harness/corpus/corpus.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::corpus {

/// Saves the cases with their samples and fingerprints. They come from one folder, which is saved relative to `path`.
void writeSelection(const std::filesystem::path& path, std::span<const Case> cases);

/// An entry that no longer is what was selected.
struct StaleEntry {
    int line = 1;
    bool isMissing = false; ///< Its problem index does not exist. Otherwise its content has changed.
    std::string message;
};

struct Selection {
    Corpus corpus; ///< Without the stale entries.
    std::vector<StaleEntry> stale;
};

/// Throws InputError.
Selection readSelection(const std::filesystem::path& path);

} // namespace kernelpin::corpus
