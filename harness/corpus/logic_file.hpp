#pragma once

#include "generator/config/config.hpp"
#include "library/logic/logic.hpp"

#include <filesystem>
#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace kernelpin::corpus {

struct LogicFile {
    std::string name; ///< What messages and baselines call it.
    std::shared_ptr<const library::Logic> logic;
};

/// Whether a file is meant as a logic file rather than a config. It reads only the start.
bool isLogicFile(const std::filesystem::path& path);

/// The bytes of a logic file. Throws InputError, and reads nothing of a file past the size limit.
std::string readLogicText(const std::filesystem::path& path);

using ArchitectureFilter = std::function<bool(const std::string& architecture)>;

/// Null if `isWanted` refuses the file's architecture. Throws InputError with the file, line and cause.
std::shared_ptr<const library::Logic> loadLogic(const std::filesystem::path& path,
                                                const ArchitectureFilter& isWanted = {});

/// A config with one size group, whose candidates are the solutions.
config::Config configOf(const library::Logic& logic);

} // namespace kernelpin::corpus
