// How to run any kernel. docs/kernel-authors/launch-files.md has the format, and harness/launch_file reads it.
#pragma once

#include "harness/run/array.hpp"

#include <array>
#include <filesystem>
#include <memory>
#include <optional>
#include <stdexcept>
#include <variant>

namespace kernelpin::toolchain {
struct Source;
}

namespace kernelpin::run {

/// Uniform in [least, limit).
struct RandomFill {
    Number least = 0;
    Number limit = 0;
    std::uint64_t seed = 0;
};

/// With nothing, the buffer starts undefined.
using Fill = std::variant<std::monostate, Number, RandomFill, std::shared_ptr<const Array>>;

/// An element is right if it is within `absolute + relative * |expected|`, or is the expected value rounded.
struct Expectation {
    std::shared_ptr<const Array> values;
    std::string file;
    double relative = 0;
    double absolute = 0;
};

struct Buffer {
    enum class Use { In, Out, InOut };

    std::string name;
    Use use = Use::In;
    const ElementType* type = nullptr;
    Shape shape;
    Fill fill;
    std::optional<Expectation> expectation;
    bool isPartial = false;  ///< Elements may be undefined when the kernel ends.
    bool isVariable = false; ///< It lies in the code object, at the symbol of its name.
    std::string where;

    std::uint64_t bytes() const { return elementsOf(shape) * type->bytes; }
};

struct FileArgument {
    struct Null {};
    struct Pointer {
        std::size_t buffer = 0;   ///< Into the launch's buffers.
        std::uint64_t offset = 0; ///< In bytes.
    };
    struct Scalar {
        const ElementType* type = nullptr;
        Number value = 0;
    };
    /// An OpenCL `__local` pointer, to so many bytes of dynamic LDS.
    struct Local {
        std::uint32_t bytes = 0;
    };
    using Struct = std::vector<FileArgument>;

    std::string where; ///< "FILE:LINE".
    std::optional<std::uint32_t> at;
    std::variant<Null, Pointer, Scalar, Local, Struct> value;
};

using Triple = std::array<std::uint32_t, 3>;

struct FileLaunch {
    std::string name;
    std::string where;
    Triple grid{1, 1, 1};
    unsigned dimensions = 1;
    std::optional<Triple> block;
    std::optional<Triple> cluster;
    std::optional<std::uint32_t> ldsBytes;
    std::optional<std::uint64_t> stepLimit;
    std::vector<Buffer> buffers;
    std::vector<FileArgument> arguments;
    // Digests, as in a PinnedLaunch.
    std::string inputs;
    std::string expectations;
};

/// What a launch needs to know of a kernel's file.
struct Provenance {
    std::string path;
    std::string id;
    bool isClangs = false;
};

Provenance provenanceOf(const toolchain::Source& source);

/// A mangled name as its source spells it, without parameters or a result: "ns::scale<float>". Another stays as it is.
std::string sourceNameOf(const std::string& kernel);

/// A launch does not fit its kernel. The message starts with the launch file and the line.
class Misfit : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

struct LaunchFile {
    struct Entry {
        std::string where;
        std::string name; ///< A name or a pattern.
        std::string file; ///< A pattern. Empty: any file.
        std::vector<FileLaunch> launches;

        bool coversFile(const Provenance& source) const;
    };

    std::filesystem::path path;
    std::vector<Entry> entries;

    std::vector<const Entry*> entriesFor(const std::string& kernel, const Provenance& source) const;
    /// Those of every entry that matches.
    std::vector<const FileLaunch*> launchesOf(const std::string& kernel, const Provenance& source) const;
};

/// Finds the entries that no kernel of a run matches, which are mostly typos.
class EntryUse {
public:
    /// The file may be null.
    explicit EntryUse(const LaunchFile* file) : file_(file), isUsed_(file != nullptr ? file->entries.size() : 0) {}

    void add(const std::string& kernel, const Provenance& source);
    /// A message for each.
    std::vector<std::string> unused() const;

private:
    const LaunchFile* file_;
    std::vector<bool> isUsed_;
};

/// All of a launch that a verdict depends on.
std::string essenceOf(const FileLaunch& launch);

} // namespace kernelpin::run
