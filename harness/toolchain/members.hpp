// A file with device code for several targets or translation units is taken as a folder of them.
#pragma once

#include "harness/toolchain/loader.hpp"
#include "harness/toolchain/offload.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

struct Member {
    std::filesystem::path file;
    EntryPlace place;
};

/// Whether the file, which starts with these bytes, is a bundle, or a host's file that has device code or is damaged.
bool holdsMembers(const std::filesystem::path& file, std::string_view start);

/// The members that may hold kernels, with ids that count from the file: "TARGET", or "TARGET/NAME" if the target has
/// several. Throws InputError.
std::vector<SourceFile> membersIn(const std::filesystem::path& file);

/// Throws InputError.
std::string contentOf(const Member& member);

} // namespace kernelpin::toolchain
