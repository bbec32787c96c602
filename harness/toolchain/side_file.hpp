// Triton keeps a kernel's dynamic LDS, and the rest of what its launcher needs, in a JSON file beside the code object.
#pragma once

#include "harness/toolchain/loader.hpp"

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::toolchain {

struct SideFile {
    struct Option {
        std::string name;
        std::string value;
    };

    TritonLaunch launch;
    std::string kernel;          ///< Like the next, empty if the file does not say.
    std::string target;          ///< "gfx942", without features.
    std::vector<Option> options; ///< The numbers, flags and words that the compiler was given, sorted by name.
};

/// Nothing if it is some other program's JSON. Throws an InputError that names `path`.
std::optional<SideFile> parseSideFile(std::string_view text, const std::filesystem::path& path);

std::filesystem::path sideFilePathOf(std::filesystem::path kernelFile);

/// The text of a kernel file's side file, or nothing if it has none. Throws InputError if that is broken.
std::string sideFileOf(const std::filesystem::path& kernelFile);

/// Gives the kernels of a source what its side file says. Throws InputError if that is broken, or about another kernel.
void applySideFile(const Source& source, std::span<Kernel> kernels);

} // namespace kernelpin::toolchain
