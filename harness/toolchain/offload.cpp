// The layouts are those of LLVM's "Clang Offload Bundler" manual, and of its OffloadBundle.h and OffloadBinary.h.
#include "harness/toolchain/offload.hpp"

#include "harness/support/error.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/decompress.hpp"
#include "harness/toolchain/elf_file.hpp"

#include <algorithm>
#include <cstring>
#include <fmt/core.h>

namespace kernelpin::toolchain {
namespace {

using support::InputError;

constexpr std::string_view bundleMagic = "__CLANG_OFFLOAD_BUNDLE__";
constexpr std::string_view compressedMagic = "CCOB";
constexpr std::string_view binaryMagic = "\x10\xFF\x10\xAD";
constexpr std::string_view textStart = " __CLANG_OFFLOAD_BUNDLE____START__ ";
constexpr std::string_view textEnd = " __CLANG_OFFLOAD_BUNDLE____END__ ";

constexpr std::uint64_t maxBundleEntries = 256;
constexpr std::uint64_t maxFileEntries = 100'000;
constexpr std::uint64_t maxIdBytes = 1024;
constexpr std::uint64_t maxExpandedBytes = 1 << 30; ///< Of one bundle.
// All the bundles of a file together may expand to a fixed size, and a multiple of their own.
constexpr std::uint64_t freeExpansion = 64 << 20;
constexpr std::uint64_t maxExpansionRatio = 256;

std::string_view slice(std::string_view bytes, std::uint64_t offset, std::uint64_t size) {
    if (offset > bytes.size() || size > bytes.size() - offset) {
        throw InputError("it is truncated or damaged");
    }
    return bytes.substr(offset, size);
}

/// Reads a header's fields in turn.
struct Cursor {
    std::string_view bytes;
    std::uint64_t offset = 0;

    std::string_view take(std::uint64_t size) {
        const std::string_view part = slice(bytes, offset, size);
        offset += size;
        return part;
    }

    std::uint64_t number(std::size_t width = sizeof(std::uint64_t)) {
        std::uint64_t value = 0;
        std::memcpy(&value, take(width).data(), width);
        return value;
    }
};

void requireAtMost(std::uint64_t count, std::uint64_t limit, std::string_view what) {
    if (count > limit) {
        throw InputError(fmt::format("it may have at most {} {}, and has {}", limit, what, count));
    }
}

/// An id is KIND-TRIPLE-TARGET. Older ones have a triple of three parts, and newer ones an empty fourth.
std::string_view targetOfId(std::string_view id) {
    const std::size_t processor = id.find("-gfx");
    return id.substr((processor != std::string_view::npos ? processor : id.rfind('-')) + 1);
}

bool isOffloadSection(const ElfFile::Section& section) {
    return section.sh_type != SHT_NOBITS && (section.name == ".hip_fatbin" || section.name == ".llvm.offloading" ||
                                             section.name.starts_with(bundleMagic));
}

struct CompressedBundle {
    bool isZstd = false;
    std::uint64_t expandedBytes = 0;
    std::uint64_t headerBytes = 0;
    std::string_view stream; ///< Version 1 does not say where it ends, so there it runs on to the end of the input.

    explicit CompressedBundle(std::string_view bytes) {
        Cursor header{bytes, compressedMagic.size()};
        const std::uint64_t version = header.number(2);
        const std::uint64_t method = header.number(2);
        if (version < 1 || version > 3 || method > 1) {
            throw InputError(fmt::format("it has version {} and method {}; versions 1 to 3, and the methods 0 (zlib) "
                                         "and 1 (zstd), are known",
                                         version, method));
        }
        const std::size_t width = version == 3 ? 8 : 4;
        const std::uint64_t total = version == 1 ? bytes.size() : header.number(width);
        isZstd = method == 1;
        expandedBytes = header.number(width);
        header.number(); // A hash that only names the content.
        headerBytes = header.offset;
        stream = slice(bytes, headerBytes, total - headerBytes);
        requireAtMost(expandedBytes, maxExpandedBytes, "bytes once it is expanded");
    }

    Decompressed expand() const { return (isZstd ? decompressZstd : decompressZlib)(stream, expandedBytes); }
};

class Walker {
public:
    Walker(std::string_view file, const std::function<void(const OffloadEntry&)>& visit) : file_(file), visit_(visit) {}

    void hostFile(std::string_view bytes) {
        const ElfFile elf(bytes, "the ELF file");
        std::uint64_t covered = 0;
        for (const ElfFile::Section& section : elf.sections()) {
            if (!isOffloadSection(section)) {
                continue;
            }
            const std::string_view content = slice(bytes, section.sh_offset, section.sh_size);
            requireAtMost(covered += content.size(), bytes.size(), "bytes in its sections");
            if (section.name.starts_with(bundleMagic)) {
                add(section.name.substr(bundleMagic.size()), content, {offsetOf(content)});
            } else {
                row(content);
            }
        }
    }

    /// The linker joins the bundles of a library's objects, with zeros between them.
    void row(std::string_view bytes) {
        for (std::size_t next = 0; (next = bytes.find_first_not_of('\0', next)) != std::string_view::npos;) {
            const std::string_view rest = bytes.substr(next);
            try {
                next += rest.starts_with(compressedMagic) ? compressedBundle(rest)
                        : rest.starts_with(binaryMagic)   ? binary(rest)
                                                          : bundle(rest, {offsetOf(rest)});
            } catch (const InputError& error) {
                throw InputError(fmt::format("the offload bundle at byte {}: {}", offsetOf(rest), error.what()));
            }
        }
    }

    void text() {
        for (std::size_t start = 0; (start = file_.find(textStart, start)) != std::string_view::npos;) {
            const std::size_t body = file_.find('\n', start);
            const std::size_t end = file_.find(textEnd, body);
            if (end == std::string_view::npos) {
                throw InputError(fmt::format("the entry that starts on line {} has no end",
                                             std::ranges::count(file_.substr(0, start), '\n') + 1));
            }
            add(support::trimmed(file_.substr(start, body - start).substr(textStart.size())),
                file_.substr(body, file_.rfind('\n', end) - body), {.offset = body, .isText = true});
            start = end;
        }
    }

private:
    std::uint64_t offsetOf(std::string_view part) const { return part.data() - file_.data(); }

    void add(std::string_view id, std::string_view content, EntryPlace place) {
        requireAtMost(++entries_, maxFileEntries, "entries in one file");
        requireAtMost(id.size(), maxIdBytes, "bytes in the name of an entry");
        if (!id.starts_with("host-") && !content.empty()) {
            place.size = content.size();
            visit_({std::string(targetOfId(id)), content, place});
        }
    }

    // Each of the next three returns how many bytes it took.

    std::uint64_t bundle(std::string_view bytes, const EntryPlace& start) {
        if (!bytes.starts_with(bundleMagic)) {
            throw InputError("it starts in no way that is known");
        }
        Cursor header{bytes, bundleMagic.size()};
        const std::uint64_t count = header.number();
        requireAtMost(count, maxBundleEntries, "entries");
        std::uint64_t end = 0;
        std::uint64_t covered = 0;
        for (std::uint64_t index = 0; index < count; ++index) {
            const std::uint64_t offset = header.number();
            const std::string_view content = slice(bytes, offset, header.number());
            end = std::max(end, offset + content.size());
            covered += content.size();
            if (covered > bytes.size()) {
                throw InputError("its entries overlap");
            }
            add(header.take(header.number()), content,
                {.offset = start.offset + offset, .compressedAt = start.compressedAt});
        }
        return std::max(end, header.offset);
    }

    std::uint64_t compressedBundle(std::string_view bytes) {
        const CompressedBundle packed(bytes);
        if (expanded_ + packed.expandedBytes > freeExpansion + maxExpansionRatio * (packed_ + packed.stream.size())) {
            throw InputError(fmt::format("it would expand to {} bytes, and a file's bundles may expand to {} MiB plus "
                                         "{} times their size",
                                         packed.expandedBytes, freeExpansion >> 20U, maxExpansionRatio));
        }
        const Decompressed whole = packed.expand();
        expanded_ += whole.bytes.size();
        packed_ += whole.used;
        bundle(whole.bytes, {.compressedAt = offsetOf(bytes)});
        return packed.headerBytes + whole.used;
    }

    std::uint64_t binary(std::string_view bytes) {
        Cursor header{bytes, binaryMagic.size()};
        if (const std::uint64_t version = header.number(4); version != 1) {
            throw InputError(fmt::format("it is an offload binary of version {}, and only 1 is known", version));
        }
        bytes = slice(bytes, 0, header.number());
        Cursor entry{bytes, header.number()};
        entry.number(); // The kinds of the image and of its producer, and flags.
        Cursor strings{bytes, entry.number()};
        const std::uint64_t count = entry.number();
        requireAtMost(count, maxBundleEntries, "strings");
        const auto nextString = [&] {
            const std::string_view rest = bytes.substr(std::min(strings.number(), bytes.size()), maxIdBytes);
            return rest.substr(0, rest.find('\0'));
        };
        std::string_view target;
        for (std::uint64_t index = 0; index < count; ++index) {
            const std::string_view key = nextString();
            const std::string_view value = nextString();
            target = key == "arch" ? value : target;
        }
        const std::uint64_t offset = entry.number();
        const std::string_view image = slice(bytes, offset, entry.number());
        add(fmt::format("-{}", target), image, {offsetOf(image)});
        return bytes.size();
    }

    std::string_view file_;
    const std::function<void(const OffloadEntry&)>& visit_;
    std::uint64_t entries_ = 0;
    std::uint64_t packed_ = 0; ///< Like the next, the bytes of the compressed bundles so far.
    std::uint64_t expanded_ = 0;
};

} // namespace

bool startsOffloadFile(std::string_view start) {
    return start.starts_with(bundleMagic) || start.starts_with(compressedMagic) || start.starts_with(binaryMagic);
}

bool startsTextBundle(std::string_view start) {
    constexpr std::string_view byteOrderMarkAndLineEnds = "\xEF\xBB\xBF\r\n";
    start.remove_prefix(std::min(start.find_first_not_of(byteOrderMarkAndLineEnds), start.size()));
    return start.starts_with('#') && start.substr(1).starts_with(textStart);
}

bool hasOffloadSections(std::string_view file) {
    return std::ranges::any_of(elfFilesIn(file), [](std::string_view bytes) {
        return std::ranges::any_of(ElfFile(bytes, "the ELF file").sections(), isOffloadSection);
    });
}

void forEachOffloadEntry(std::string_view file, const std::function<void(const OffloadEntry&)>& visit) {
    Walker walker(file, visit);
    if (file.starts_with(ELFMAG) || startsArchive(file)) {
        for (const std::string_view bytes : elfFilesIn(file)) {
            walker.hostFile(bytes);
        }
    } else if (startsTextBundle(file)) {
        walker.text();
    } else {
        walker.row(file);
    }
}

std::string contentOfEntry(std::string_view file, const EntryPlace& place) {
    if (place.compressedAt) {
        const CompressedBundle packed(file.substr(std::min(*place.compressedAt, file.size())));
        return std::string(slice(packed.expand().bytes, place.offset, place.size));
    }
    return std::string(place.isText ? std::ranges::count(file.substr(0, place.offset), '\n') : 0, '\n')
        .append(slice(file, place.offset, place.size));
}

} // namespace kernelpin::toolchain
