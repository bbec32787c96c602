// The project's own files and kernels, from which seeds are made.
#pragma once

#include "harness/toolchain/kernel.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::fuzz {

/// At most `count` items, evenly spaced.
template <typename Item>
std::vector<Item> spread(const std::vector<Item>& items, std::size_t count) {
    count = std::min(count, items.size());
    std::vector<Item> chosen;
    chosen.reserve(count);
    for (std::size_t index = 0; index < count; ++index) {
        chosen.push_back(items[index * items.size() / count]);
    }
    return chosen;
}

struct SampleKernel {
    std::string target;
    std::string name;
    std::string assembly;
};

/// A kernel from each of about `count` cases of the corpus.
std::vector<SampleKernel> sampleKernels(std::size_t count);

/// Runs a program of LLVM, which must succeed, and returns what it prints.
std::string runLlvm(std::string_view program, std::vector<std::string> arguments);

/// The object file, with a line table if asked. The next call overwrites it.
std::filesystem::path assembled(const std::string& target, std::string_view assembly, bool withLines = false);

/// A kernel's metadata, read as if a code object held this JSON as its entry. Nothing if it is not JSON, or is refused.
std::optional<toolchain::Metadata> metadataFromJson(std::string_view text);

} // namespace kernelpin::fuzz
