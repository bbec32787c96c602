// The wrappers in which Clang puts device code: offload bundles (plain, compressed, or as assembly text), offload
// binaries, and the sections of host files that hold them. Each function throws an InputError with the cause, to which
// the caller adds the file's name.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace kernelpin::toolchain {

/// Where an entry lies in its file.
struct EntryPlace {
    std::uint64_t offset = 0; ///< In the file, or else in its bundle once that is expanded.
    std::uint64_t size = 0;
    std::optional<std::uint64_t> compressedAt; ///< Where its bundle starts, if that is compressed.
    bool isText = false;
};

/// The device code of one translation unit, for one target.
struct OffloadEntry {
    std::string target;       ///< With its features, as in "gfx90a:xnack-".
    std::string_view content; ///< It lasts only as long as the visit.
    EntryPlace place;
};

/// Whether a file that starts with these bytes is an offload bundle or an offload binary, and not text.
bool startsOffloadFile(std::string_view start);
/// Whether it is the text that `clang -S` leaves, with the assembly of the host and of each device.
bool startsTextBundle(std::string_view start);
/// Whether a host's ELF file, or one in a static archive, has a section for device code.
bool hasOffloadSections(std::string_view file);

/// Visits the device's entries in any of those three, in the order of the file. One bundle is expanded at a time.
void forEachOffloadEntry(std::string_view file, const std::function<void(const OffloadEntry&)>& visit);

/// Text comes with an empty line for each line before it, so that messages count lines as the file does.
std::string contentOfEntry(std::string_view file, const EntryPlace& place);

} // namespace kernelpin::toolchain
