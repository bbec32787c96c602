#pragma once

#include "harness/toolchain/kernel.hpp"
#include "harness/toolchain/llvm.hpp"

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace kernelpin::toolchain {

/// Assembly text or a code object, told apart by content.
struct Source {
    std::string name; ///< What messages call it: usually its path.
    std::string content;
    std::filesystem::path folder; ///< Where the files that it includes are. Empty: beside `name`.
    std::string sideFile;         ///< The text of Triton's NAME.json. Empty if there is none.
    std::string id;               ///< Of the `SourceFile` that it was read from. Empty if there was none.

    bool isCodeObject() const;
    /// Whether it may take text or bytes from another file.
    bool mayInclude() const;
    /// Whether `LoadOptions::sourceLines` may tell more of it: it is assembly, or a code object with a line table.
    bool mayHaveLines() const;
};

/// Throws InputError, also for a file above the size limit and for a broken side file.
Source readSource(const std::filesystem::path& path);

struct Member;

/// A source that has not been read: a file, or a member of an offload bundle or of a host file.
struct SourceFile {
    /// What messages call it, and the command line takes. A member's goes on below its file: "liba.so/gfx942/scan".
    std::filesystem::path path;
    /// Its case. That is its path from the folder that was searched, but for the hashed names of Triton's cache.
    std::string id;
    std::string target;             ///< Empty if it is known only once the source is decoded.
    std::uint64_t bytes = 0;        ///< Its size.
    std::filesystem::path assembly; ///< In Triton's cache: the same kernel as text, which is no source of its own.
    std::string variant;            ///< In Triton's cache: what tells it from other builds of its kernel.
    std::shared_ptr<const Member> member;
    std::string error; ///< Why its members cannot be listed. Reading it throws this.
};

/// Throws as the other does.
Source readSource(const SourceFile& file);

/// The sources in and below a folder, or in a file of members, sorted by id. There may be none.
/// docs/gate-owners/check.md has the rules.
std::vector<SourceFile> sourcesIn(const std::filesystem::path& place);

/// The sources that a command line names: files, members, and `sourcesIn` each folder. An `arch` leaves out the
/// members, and the kernels of Triton's cache, that do not run on it. Throws InputError for a path that gives no
/// source.
std::vector<SourceFile> findSources(std::span<const std::filesystem::path> paths, std::string_view arch = {});

/// A decoded kernel is some twenty times the size of its file, so many sources are best read a part at a time.
std::vector<std::span<const SourceFile>> inParts(std::span<const SourceFile> files);

/// The files that `sourcesIn` a folder starts from, sorted: assembly, code objects and files of members.
std::vector<std::filesystem::path> kernelFilesIn(const std::filesystem::path& folder);

/// The files of a folder that seem to hold kernels, and are not among `kernelFilesIn` it.
std::vector<std::filesystem::path> kernelsPassedOver(const std::filesystem::path& folder);

/// Whether a program loads the file's kernels by the file's name, and not by theirs: a linked code object, or the
/// assembly that Triton leaves beside one.
bool isLoadedByFileName(const std::filesystem::path& file);

struct LoadOptions {
    std::string target;      ///< For assembly with no `.amdgcn_target`.
    bool sourceLines = true; ///< Leaving them out lets sources share a run of the assembler.
    unsigned jobs = 0;       ///< 0: one per core.
};

struct LoadResult {
    std::vector<Kernel> kernels; ///< In address order. Empty exactly when there is an error.
    std::string error;           ///< Names the source, the line where there is one, and the cause.
};

/// Assembles and decodes, in batches. Results match `sources` by position, and a bad source fails only itself.
/// Throws InputError if LLVM is too old.
std::vector<LoadResult> loadKernels(const Llvm& llvm, std::span<const Source> sources, const LoadOptions& options = {});

} // namespace kernelpin::toolchain
