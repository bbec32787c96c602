// llvm-mc takes one file and costs more to start than its work on a kernel, so the sources that allow it are joined.
#include "harness/toolchain/loader.hpp"

#include "harness/support/error.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/batch.hpp"
#include "harness/toolchain/joined_assembly.hpp"
#include "harness/toolchain/side_file.hpp"

#include <algorithm>
#include <charconv>
#include <set>

namespace kernelpin::toolchain {
namespace {

using support::InputError;

constexpr std::size_t maxBatchSize = 64;
constexpr std::size_t maxJoinedBytes = 4 << 20; ///< Of one source.

/// A self-contained source, and where its kernels go.
struct Piece {
    const Source* source = nullptr;
    std::vector<std::string_view> kernels;
    LoadResult* result = nullptr;
};

/// Sources that go through the assembler as one file. Two that have the same helper kernel cannot.
struct Join {
    std::string settings;
    std::set<std::string_view> kernels;
    std::vector<Piece> parts;

    bool takes(const SelfContained& source) const {
        return settings == source.settings &&
               std::ranges::none_of(source.kernels, [&](std::string_view name) { return kernels.contains(name); });
    }
};

/// Takes out the parts that an assembler's errors point at, and tells whether there were any.
bool dropBlamed(std::vector<Piece>& parts, const JoinedAssembly& joined, std::string_view errors) {
    for (const std::string_view error : support::linesOf(errors)) {
        const std::string_view place = error.substr(error.find(':') + 1);
        std::size_t line = 0;
        std::from_chars(place.data(), place.data() + place.size(), line);
        if (line != 0 && joined.partAt(line) < parts.size()) {
            parts[joined.partAt(line)].source = nullptr;
        }
    }
    return std::erase_if(parts, [](const Piece& part) { return part.source == nullptr; }) != 0;
}

/// If the kernels are those of the parts, gives each part its own, at the addresses that they would have alone.
bool handOut(std::span<Kernel> kernels, std::span<const Piece> parts) {
    std::vector<std::string_view> names;
    for (const Piece& part : parts) {
        names.insert(names.end(), part.kernels.begin(), part.kernels.end());
    }
    // Stray metadata cannot be traced to its part, and a kernel that reads its own section would see the others.
    if (!std::ranges::equal(kernels, names, {}, &Kernel::name) || kernels.front().envelope.strayEntries != 0 ||
        std::ranges::any_of(kernels, [](const Kernel& kernel) { return !kernel.data.empty(); })) {
        return false;
    }
    for (const Piece& part : parts) {
        const std::uint64_t start = kernels.front().entry;
        for (Kernel& kernel : kernels.first(part.kernels.size())) {
            for (isa::ListedInstruction& instruction : kernel.listing) {
                instruction.address -= start;
            }
            kernel.entry -= start;
            part.result->kernels.push_back(std::move(kernel));
        }
        kernels = kernels.subspan(part.kernels.size());
    }
    return true;
}

/// Gives each part the kernels that it would give alone, or else leaves its result empty.
void loadJoined(const Llvm& llvm, const LoadOptions& options, std::vector<Piece> parts) {
    while (parts.size() > 1) {
        JoinedAssembly joined;
        for (const Piece& part : parts) {
            joined.append(part.source->content);
        }
        const Source source{"joined", joined.text()};
        OpenedSource whole;
        Batch(llvm, options).load(std::array{&source}, {&whole, 1}, Batch::Extent::Whole);
        if (handOut(whole.kernels, parts)) {
            return;
        }
        if (!dropBlamed(parts, joined, whole.error)) {
            return;
        }
    }
}

void loadBatch(const Llvm& llvm, const LoadOptions& options, std::span<const Source* const> sources,
               std::span<OpenedSource> results, Batch::Extent extent) {
    std::vector<Join> joins;
    for (std::size_t index = 0; index < sources.size() && !options.sourceLines; ++index) {
        const Source& source = *sources[index];
        const bool mayJoin = !source.isCodeObject() && source.content.size() <= maxJoinedBytes;
        if (const auto plain = mayJoin ? selfContained(source.content) : std::nullopt;
            plain && !asksForWideWaves(source.content)) {
            const auto found = std::ranges::find_if(joins, [&](const Join& join) { return join.takes(*plain); });
            Join& join = found != joins.end() ? *found : joins.emplace_back(plain->settings);
            join.kernels.insert(plain->kernels.begin(), plain->kernels.end());
            join.parts.push_back({&source, plain->kernels, &results[index]});
        }
    }
    for (Join& join : joins) {
        loadJoined(llvm, options, std::move(join.parts));
    }
    Batch(llvm, options).load(sources, results, extent);
    for (std::size_t index = 0; index < sources.size(); ++index) {
        try {
            applySideFile(*sources[index], results[index].kernels);
        } catch (const InputError& error) {
            results[index] = {{.error = error.what()}};
        }
    }
}

std::vector<OpenedSource> loadAll(const Llvm& llvm, std::span<const Source* const> sources, const LoadOptions& options,
                                  Batch::Extent extent) {
    std::vector<OpenedSource> results(sources.size());
    support::parallelForBatches(sources.size(), maxBatchSize, options.jobs, [&](std::size_t first, std::size_t count) {
        loadBatch(llvm, options, sources.subspan(first, count), std::span(results).subspan(first, count), extent);
    });
    return results;
}

} // namespace

std::vector<LoadResult> loadKernels(const Llvm& llvm, std::span<const Source> sources, const LoadOptions& options) {
    std::vector<const Source*> each(sources.size());
    std::ranges::transform(sources, each.begin(), [](const Source& source) { return &source; });
    std::vector<OpenedSource> results = loadAll(llvm, each, options, Batch::Extent::Whole);
    return {std::move_iterator(results.begin()), std::move_iterator(results.end())};
}

std::vector<OpenedSource> openSources(const Llvm& llvm, std::span<const Source* const> sources,
                                      const LoadOptions& options) {
    return loadAll(llvm, sources, {options.target, false, options.jobs}, Batch::Extent::AllButLargeSources);
}

void findSourceLines(const Llvm& llvm, std::span<const Source* const> sources, std::span<Listing> places,
                     const LoadOptions& options) {
    const LoadOptions withLines{options.target, true, options.jobs};
    support::parallelForBatches(sources.size(), maxBatchSize, options.jobs, [&](std::size_t first, std::size_t count) {
        Batch(llvm, withLines).findLines(sources.subspan(first, count), places.subspan(first, count));
    });
}

} // namespace kernelpin::toolchain
