// Kernels are generated again here, a batch at a time, because a large library's assembly runs to gigabytes.
#include "library/create/code_objects.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/joined_assembly.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <mutex>
#include <set>

namespace kernelpin::library {
namespace fs = std::filesystem;
namespace {

using Solutions = std::vector<const Solution*>;

/// Starting the assembler costs more than a kernel does.
constexpr std::size_t batchSize = 8;

void replaceOnce(std::string& text, std::string_view from, std::string_view to) {
    if (const std::size_t at = text.find(from); at != std::string::npos) {
        text.replace(at, from.size(), to);
    }
}

std::string sourceOf(const Plan& plan, const Solutions& solutions, int codeObjectVersion) {
    std::set<solution::LaunchValues> launches;
    for (const Solution* solution : solutions) {
        const Origin origin = plan.originOf(solution->index);
        launches.insert(plan.parts()[origin.part].derivations[origin.position]->launch);
    }
    const Outcome outcome = plan.generate(plan.originOf(solutions.front()->index));
    std::string text = assemblyFile(*outcome.kernel, std::vector(launches.begin(), launches.end()));
    // The versions differ in the hidden arguments, which no kernel of ours takes.
    if (codeObjectVersion == 4) {
        replaceOnce(text, ".amdhsa_code_object_version 5", ".amdhsa_code_object_version 4");
        replaceOnce(text, "amdhsa.version: [1, 2]", "amdhsa.version: [1, 1]");
    }
    return text;
}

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

/// Kernels of one code object that become one object file.
struct Batch {
    const CodeObjectPlan* object = nullptr;
    std::span<const Solutions> kernels;
    std::string stem;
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
        const support::ProcessResult whole = runAssembler(batch, batch.kernels);
        if (whole.succeeded()) {
            return;
        }
        for (const Solutions& kernel : batch.kernels) {
            if (const support::ProcessResult alone = runAssembler(batch, {&kernel, 1}); !alone.succeeded()) {
                batch.failures.push_back(
                    {kernel.front(), fmt::format("LLVM cannot assemble the kernel: {}.", firstComplaint(alone))});
            }
        }
        if (batch.failures.empty()) {
            throw support::InputError(fmt::format("{}: llvm-mc failed: {}", batch.object->file, firstComplaint(whole)));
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
    support::ProcessResult runAssembler(const Batch& batch, std::span<const Solutions> kernels) const {
        toolchain::JoinedAssembly joined;
        for (const Solutions& kernel : kernels) {
            joined.append(sourceOf(plan_, kernel, options_.codeObjectVersion));
        }
        const std::string source = batch.stem + ".s";
        support::writeFile(staging_.scratch() / source, joined.text());
        support::ProcessResult run = llvm_.run("llvm-mc",
                                               {"-triple=amdgcn-amd-amdhsa", "-filetype=obj",
                                                "-mcpu=" + batch.object->target, source, "-o", batch.stem + ".o"},
                                               {.folder = staging_.scratch()});
        fs::remove(staging_.scratch() / source);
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
    std::vector<std::string> inputs(objects.size());
    std::size_t kernelCount = 0;
    for (std::size_t index = 0; index < objects.size(); ++index) {
        const std::span<const Solutions> kernels = objects[index].kernels;
        for (std::size_t first = 0; first < kernels.size(); first += batchSize) {
            batches.push_back({&objects[index], kernels.subspan(first, std::min(batchSize, kernels.size() - first)),
                               std::to_string(batches.size())});
            inputs[index] += batches.back().stem + ".o\n";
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
    for (Batch& batch : batches) {
        std::ranges::move(batch.failures, std::back_inserter(failures));
    }
    if (failures.empty()) {
        support::parallelFor(objects.size(), options.jobs,
                             [&](std::size_t index) { builder.link(objects[index], inputs[index]); });
    }
    return failures;
}

void writeSources(const Plan& plan, const fs::path& folder, const EmissionOptions& options) {
    const std::vector<CodeObjectPlan> kernels = codeObjectsOf(plan.library(), {.mergesFiles = false});
    Tally tally(options, kernels.size());
    support::parallelFor(kernels.size(), options.jobs, [&](std::size_t index) {
        support::writeFile((folder / kernels[index].file).replace_extension(".s"),
                           sourceOf(plan, kernels[index].kernels.front(), options.codeObjectVersion));
        tally.add(1);
    });
}

} // namespace kernelpin::library
