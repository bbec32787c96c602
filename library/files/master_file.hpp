// A master file is a map of `solutions` and `library`. The second is a tree whose levels are hardware, operation,
// performance metric, problem type, and then either the tables or the name of a file that has them.
#pragma once

#include "library/files/layout.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::library {

/// Writes a master, and for a lazy one the file of each branch. `version` may be empty.
void writeMaster(const std::filesystem::path& folder, const Master& master, const Library& library,
                 const Layout& layout, const std::string& version);

/// Writes the name of each branch under its first index.
void writeIndexMap(const std::filesystem::path& path, std::span<const Branch> branches);

struct MasterContent {
    std::vector<Solution> solutions;
    /// A branch with a name has its tables in the file of that name. Such a file gives one branch, with only tables.
    std::vector<Branch> branches;
    bool followsHost = true; ///< Otherwise a runtime would launch its split solutions wrongly.
};

/// Throws InputError.
MasterContent readMaster(const std::filesystem::path& path);

} // namespace kernelpin::library
