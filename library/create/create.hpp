#pragma once

#include "harness/corpus/generation.hpp"
#include "library/files/layout.hpp"
#include "library/files/manifest.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::library {

enum class Stage {
    Names,   ///< Only the names of the outputs.
    Sources, ///< Only the kernels' assembly.
    Library,
};

struct CreateOptions {
    std::filesystem::path logic; ///< A folder, or one file.
    std::filesystem::path output;
    std::vector<std::string> architectures; ///< Empty: all.
    Stage stage = Stage::Library;
    Layout layout;
    std::optional<config::Release> runtime; ///< By default, the files choose.
    int codeObjectVersion = 5;
    std::string version;
    std::string embeddingName; ///< Empty: no embedding.
    std::string embeddingKey;
    bool writesSolutionIndex = false;
    bool writesClientConfig = false;
    bool keepsGoing = false;

    unsigned jobs = 0;
    std::filesystem::path llvm;
    using Progress = std::function<void(std::size_t done, std::size_t total)>;
    std::function<Progress(std::string activity)> progress = [](const std::string&) { return Progress(); };
    corpus::GenerateFunction generate = kernelpin::generate;
};

/// What became of a solution of a logic file.
struct SolutionReport {
    std::string file;
    int line = 0;
    std::size_t position = 0;
    Status status = Status::Accepted;
    std::vector<solution::Diagnostic> diagnostics;
    std::size_t droppedRows = 0;
    int index = 0; ///< If it was accepted, like the next.
    std::string kernelName;
};

struct CreateReport {
    std::size_t files = 0;
    std::string_view runtime;
    std::vector<SolutionReport> solutions; ///< In the order of the files.
    std::size_t distinctSolutions = 0;
    std::size_t kernels = 0;
    std::vector<std::string> collisions;
    std::vector<std::string> warnings;
    std::filesystem::path folder; ///< Of the outputs.
    Manifest outputs;             ///< Empty exactly when the build failed.

    std::size_t dropped() const;
};

/// Builds a library, or else leaves the output folder as it was. Throws InputError.
CreateReport create(const CreateOptions& options);

} // namespace kernelpin::library
