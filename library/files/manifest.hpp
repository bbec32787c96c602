#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::library {

constexpr std::string_view manifestName = "TensileManifest.txt";

/// The files beside a manifest, each with its 128-bit XXH3. The hash is empty if the file was only planned.
using Manifest = std::map<std::string, std::string>;

/// Of the files that a folder has now.
Manifest manifestOf(const std::filesystem::path& folder);

void writeManifest(const std::filesystem::path& folder, const Manifest& manifest);

/// Throws InputError.
Manifest readManifest(const std::filesystem::path& folder);

/// What a folder holds beside its manifest and the files of that, sorted.
std::vector<std::string> unlistedIn(const std::filesystem::path& folder, const Manifest& manifest);

} // namespace kernelpin::library
