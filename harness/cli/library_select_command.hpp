#pragma once

#include "harness/cli/program.hpp"

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace kernelpin::cli {

struct LibrarySelectOptions {
    std::filesystem::path output;
    std::string arch; ///< May be empty if the library has one target.
    std::optional<int> computeUnits;
    std::string type;
    std::string size;
    std::vector<std::string> bench; ///< Arguments of hipblaslt-bench, or whole lines of them.
    bool runs = false;
    bool showsAll = false;
    std::filesystem::path llvm;
    bool quiet = false;
    std::filesystem::path json;
};

/// Says which solution a library gives a call, how it is launched, and why the others are passed over.
ExitStatus runLibrarySelect(const LibrarySelectOptions& options, const Console& console);

} // namespace kernelpin::cli
