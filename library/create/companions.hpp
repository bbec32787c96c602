// The files that a build writes beside a library, on request.
#pragma once

#include "library/files/layout.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace kernelpin::library {

constexpr std::string_view solutionIndexName = "TensileMasterSolutionIndex.csv";

/// A line for each solution.
std::string solutionIndexText(const Library& library, const Layout& layout);

/// Each master has its own.
std::string clientConfigName(const Master& master, std::size_t masterCount);
/// The settings that point TensileLite's client at a master and its code objects, from their folder.
std::string clientConfigText(const Master& master, std::span<const CodeObjectPlan> objects, const Layout& layout);

/// Writes `NAME.cpp`, which holds the bytes of a master and of code objects that are already in the folder.
void writeEmbedding(const std::filesystem::path& folder, const std::string& name, const std::string& key,
                    const std::string& masterFile, std::span<const CodeObjectPlan> objects);

} // namespace kernelpin::library
