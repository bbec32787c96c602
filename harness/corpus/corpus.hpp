#pragma once

#include "harness/corpus/case.hpp"
#include "harness/corpus/logic_file.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::corpus {

struct LoadedConfig {
    std::shared_ptr<const config::Config> config;
    std::vector<std::string> warnings; ///< "FILE:LINE:COLUMN: warning: ...", for keys that TensileLite would ignore.
    std::shared_ptr<const library::Logic> logic; ///< If the file is a logic file.
};

/// The bytes of a config or a logic file. Throws InputError, and reads nothing of a file past the size limit.
std::string readConfigText(const std::filesystem::path& path);

/// Throws InputError with the file, line and cause.
LoadedConfig loadConfig(const std::filesystem::path& path);

/// The `.yaml` and `.yml` files in and below a folder, sorted. Hidden files and folders are left out.
std::vector<std::filesystem::path> findConfigs(const std::filesystem::path& folder);

struct Corpus {
    std::vector<Case> cases; ///< By file, then target, problem and size group.
    std::vector<std::string> warnings;
    std::vector<LogicFile> logic; ///< All of the folder's, selected or not: together they make one library.
};

/// Each size group of each config in the folder, on each target that no mark or wave size rules out.
/// A logic file is one case, on its own target.
/// `path` may also be a selection file that `corpus cover` wrote. Throws InputError.
/// Where `arch` names a sibling target, the cases are that target's alone.
Corpus loadCorpus(const std::filesystem::path& path, unsigned jobs = 0, std::string_view arch = {});

/// The target called `name`. Throws an InputError that lists the targets.
const target::Target& targetNamed(std::string_view name);

} // namespace kernelpin::corpus
