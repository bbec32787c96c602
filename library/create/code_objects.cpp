// Kernels are generated again here, a batch at a time, because a large library's assembly runs to gigabytes.
#include "library/create/code_objects.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/batch.hpp"
#include "harness/toolchain/joined_assembly.hpp"
#include "library/create/sources.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>
#include <mutex>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using Solutions = std::vector<const Solution*>;

/// Starting the assembler costs more than a kernel does.
constexpr std::size_t batchSize = 8;

class Tally {
public:
    Tally(const EmissionOptions& options, std::size_t total) : options_(options), total_(total) {}

    void add(std::size_t kernels) {
        const std::scoped_lock lock(mutex_);
        for (std::size_t each = 0; each < kernels && options_.progress; ++each) {
            options_.progress(++done_, total_);
        }
    }

private:
    const EmissionOptions& options_;
    std::size_t total_;
    std::size_t done_ = 0;
    std::mutex mutex_;
};

/// Kernels or helpers of one code object that are assembled together.
struct Batch {
    const CodeObjectPlan* object = nullptr;
    std::span<const Solutions> kernels;
    std::string stem;
    std::string outputs; ///< An object file on each line.
    std::vector<AssemblyFailure> failures;
};

std::string firstComplaint(const support::ProcessResult& run) {
    constexpr std::string_view marker = "error: ";
    const std::string_view errors = run.err;
    const std::size_t at = errors.find(marker);
    if (at == std::string_view::npos) {
        return run.timedOut ? "it passed its time limit" : fmt::format("it ended with status {}", run.exitCode);
    }
    return std::string(support::linesOf(errors.substr(at + marker.size())).front());
}

class Builder {
public:
    Builder(const Plan& plan, const toolchain::Llvm& llvm, const Staging& staging, const EmissionOptions& options)
        : plan_(plan), llvm_(llvm), staging_(staging), options_(options) {}

    void assemble(Batch& batch) const {
        if (batch.kernels.empty()) {
            assembleHelpers(batch);
            return;
        }
        // The assembler is told the wave size, and a hand-written kernel leaves macros and symbols behind.
        std::map<std::string, std::vector<Piece>> runs;
        for (const Solutions& kernel : batch.kernels) {
            Piece piece{kernel.front(), kernelSource(plan_, kernel, options_.codeObjectVersion, Helpers::Named)};
            const std::string run = !piece.solution->mapping.CustomKernelName.empty()
                                        ? fmt::format("_{}", piece.solution->index)
                                    : toolchain::asksForWideWaves(piece.source) ? "_wide"
                                                                                : "";
            runs[batch.stem + run].push_back(std::move(piece));
        }
        for (const auto& [stem, pieces] : runs) {
            assemblePieces(batch, stem, pieces);
        }
    }

    /// `inputs` has an object file on each line. They are too many for a command line.
    void link(const CodeObjectPlan& object, const std::string& inputs) const {
        const std::string list = object.file + ".inputs";
        support::writeFile(staging_.scratch() / list, inputs);
        const support::ProcessResult run = llvm_.run(
            "ld.lld", {"-shared", "--no-undefined", "--threads=1", "@" + list, "-o", staging_.draft() / object.file},
            {.folder = staging_.scratch()});
        if (!run.succeeded()) {
            throw support::InputError(fmt::format("{}: ld.lld failed: {}", object.file, firstComplaint(run)));
        }
    }

private:
    struct Piece {
        const Solution* solution = nullptr;
        std::string source;
    };

    /// Joining renames local labels, which only our own kernels are known to bear.
    static std::string textOf(std::span<const Piece> pieces) {
        if (pieces.size() == 1) {
            return pieces.front().source;
        }
        toolchain::JoinedAssembly joined;
        for (const Piece& piece : pieces) {
            joined.append(piece.source);
        }
        return joined.text();
    }

    void assembleHelpers(Batch& batch) const {
        const CodeObjectPlan& object = *batch.object;
        std::map<std::string, std::vector<Piece>> runs;
        for (const std::string& name : object.helpers) {
            Piece piece{nullptr, helperSource(plan_.helper(object.target, name), options_.codeObjectVersion)};
            runs[batch.stem + (toolchain::asksForWideWaves(piece.source) ? "_wide" : "")].push_back(std::move(piece));
        }
        if (runs.empty()) {
            runs[batch.stem].push_back({nullptr, emptySource(object.target, options_.codeObjectVersion)});
        }
        for (const auto& [stem, pieces] : runs) {
            if (const support::ProcessResult run = runAssembler(batch, stem, pieces); !run.succeeded()) {
                throw support::InputError(fmt::format("{}: llvm-mc failed: {}", object.file, firstComplaint(run)));
            }
        }
    }

    void assemblePieces(Batch& batch, const std::string& stem, std::span<const Piece> pieces) const {
        const support::ProcessResult whole = runAssembler(batch, stem, pieces);
        if (whole.succeeded()) {
            return;
        }
        for (const Piece& piece : pieces) {
            if (const support::ProcessResult alone = runAssembler(batch, stem, {&piece, 1}); !alone.succeeded()) {
                batch.failures.push_back(
                    {piece.solution, fmt::format("LLVM cannot assemble the kernel: {}.", firstComplaint(alone))});
            }
        }
        if (batch.failures.empty()) {
            throw support::InputError(fmt::format("{}: llvm-mc failed: {}", batch.object->file, firstComplaint(whole)));
        }
    }

    support::ProcessResult runAssembler(Batch& batch, const std::string& stem, std::span<const Piece> pieces) const {
        const std::string source = stem + ".s";
        support::writeFile(staging_.scratch() / source, textOf(pieces));
        std::vector<std::string> arguments{
            "-triple=amdgcn-amd-amdhsa", "-filetype=obj", "-mcpu=" + batch.object->target, source, "-o", stem + ".o"};
        if (toolchain::asksForWideWaves(pieces.front().source)) {
            arguments.emplace_back("-mattr=+wavefrontsize64");
        }
        support::ProcessResult run = llvm_.run("llvm-mc", std::move(arguments), {.folder = staging_.scratch()});
        fs::remove(staging_.scratch() / source);
        batch.outputs += stem + ".o\n";
        return run;
    }

    const Plan& plan_;
    const toolchain::Llvm& llvm_;
    const Staging& staging_;
    const EmissionOptions& options_;
};

} // namespace

std::vector<AssemblyFailure> buildCodeObjects(const Plan& plan, std::span<const CodeObjectPlan> objects,
                                              const toolchain::Llvm& llvm, const Staging& staging,
                                              const EmissionOptions& options) {
    std::vector<Batch> batches;
    std::size_t kernelCount = 0;
    for (const CodeObjectPlan& object : objects) {
        const std::span<const Solutions> kernels = object.kernels;
        for (std::size_t first = 0; first < kernels.size(); first += batchSize) {
            batches.push_back({&object, kernels.subspan(first, std::min(batchSize, kernels.size() - first)),
                               std::to_string(batches.size())});
        }
        if (kernels.empty()) {
            batches.push_back({&object, {}, std::to_string(batches.size())});
        }
        kernelCount += kernels.size();
    }

    const Builder builder(plan, llvm, staging, options);
    Tally tally(options, kernelCount);
    support::parallelFor(batches.size(), options.jobs, [&](std::size_t index) {
        builder.assemble(batches[index]);
        tally.add(batches[index].kernels.size());
    });
    std::vector<AssemblyFailure> failures;
    std::vector<std::string> inputs(objects.size());
    for (Batch& batch : batches) {
        inputs[batch.object - objects.data()] += batch.outputs;
        std::ranges::move(batch.failures, std::back_inserter(failures));
    }
    if (failures.empty()) {
        support::parallelFor(objects.size(), options.jobs,
                             [&](std::size_t index) { builder.link(objects[index], inputs[index]); });
    }
    return failures;
}

void writeSources(const Plan& plan, const fs::path& folder, const EmissionOptions& options) {
    std::vector<CodeObjectPlan> kernels = codeObjectsOf(plan.library(), {.mergesFiles = false});
    std::erase_if(kernels, [](const CodeObjectPlan& object) { return object.kernels.empty(); });
    Tally tally(options, kernels.size());
    support::parallelFor(kernels.size(), options.jobs, [&](std::size_t index) {
        support::writeFile(
            (folder / kernels[index].file).replace_extension(".s"),
            kernelSource(plan, kernels[index].kernels.front(), options.codeObjectVersion, Helpers::Included));
        tally.add(1);
    });
}

} // namespace kernelpin::library
