#pragma once

#include "harness/cli/program.hpp"
#include "library/create/create.hpp"

#include <filesystem>
#include <string>
#include <vector>

namespace kernelpin::cli {

/// The flags that need no interpreting go straight into `create`.
struct LibraryCreateOptions {
    library::CreateOptions create;
    std::string language = "HIP";
    std::vector<std::string> architectures;
    std::string format = "msgpack";
    std::string codeObjectVersion = "default";
    int threads = -1; ///< Below 1: one for each core.
    int verbosity = 1;
    bool stopsAtManifest = false;
    bool stopsAtSources = false;
    bool onlyVerifies = false;
    bool quiet = false;
    std::filesystem::path json;
};

ExitStatus runLibraryCreate(const LibraryCreateOptions& options, const Console& console);

struct LibraryVerifyOptions {
    std::filesystem::path output;
    bool quiet = false;
    std::filesystem::path json;
};

ExitStatus runLibraryVerify(const LibraryVerifyOptions& options, const Console& console);

} // namespace kernelpin::cli
