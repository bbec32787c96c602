#include "harness/gate/foreign.hpp"

#include "harness/gemm/grid/kernel_group.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/printable.hpp"
#include "harness/verify/onlooker.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <map>

namespace kernelpin::gate {
namespace {

/// Kernels under one name must agree on this. The registers that they reserve, and how they were built, may differ.
std::string identityOf(const record::Record& kernel) {
    const record::Interface& interface = *kernel.interface;
    return support::hexDigest(fmt::format("{}\n{}\n{}\n{}\n{}\n{}", kernel.codeDigest, interface.arguments,
                                          interface.workgroup, interface.descriptor, interface.claims, interface.data));
}

/// What is kept of a decoded kernel.
struct Pinned {
    std::string name;
    std::string target;
    std::vector<std::string> followUps;
    record::Record record;
    FreshCase inspection; ///< What holding it to the expectations added to an empty case.
};

struct PinnedFile {
    std::vector<Pinned> kernels;
    std::string error;
    bool isVerified = false;
};

bool isToBeVerified(const KernelFile& file, std::string_view target, const Options& options) {
    return !options.skipsVerification &&
           (options.arch.empty() || isa::runsOn(target, options.arch) || isa::runsOn(file.savedTarget, options.arch));
}

class Recorder : public verify::Onlooker {
public:
    Recorder(std::span<const KernelFile> files, std::span<PinnedFile> pinned, bool verifies, const Options& options)
        : files_(files), pinned_(pinned), verifies_(verifies), options_(options) {}

    bool open(std::size_t source, std::span<const toolchain::Kernel> kernels) override {
        PinnedFile& file = pinned_[source];
        file.kernels.reserve(kernels.size());
        for (const toolchain::Kernel& kernel : kernels) {
            Pinned& pinned = file.kernels.emplace_back(kernel.name, kernel.target);
            for (const toolchain::Kernel* followUp : gemm::followUpsOf(kernel, kernels)) {
                pinned.followUps.push_back(followUp->name);
            }
        }
        file.isVerified = verifies_ && isToBeVerified(files_[source], kernels.front().target, options_);
        return file.isVerified;
    }

    void see(std::size_t source, std::size_t index, const toolchain::Kernel& kernel) override {
        Pinned& pinned = pinned_[source].kernels[index];
        pinned.record = pinned.inspection.inspect(record::listingOf(kernel), files_[source].expectations,
                                                  files_[source].keepsAssembly);
    }

    void fail(std::size_t source, const std::string& error) override { pinned_[source] = {.error = error}; }

private:
    std::span<const KernelFile> files_;
    std::span<PinnedFile> pinned_;
    bool verifies_;
    const Options& options_;
};

/// For each name, the entries of a case that have it.
using Namesakes = std::map<std::string, std::vector<std::size_t>>;

void addEntry(Pinned& kernel, FreshCase& owner) {
    report::CaseReport& inspected = kernel.inspection.report;
    std::ranges::move(inspected.problems, std::back_inserter(owner.report.problems));
    std::ranges::move(inspected.notes, std::back_inserter(owner.report.notes));
    owner.report.kernels.undecodedWords += inspected.kernels.undecodedWords;
    owner.assembly.merge(kernel.inspection.assembly);
    owner.report.roster.names.push_back({.target = owner.baseline.target,
                                         .name = kernel.record.name,
                                         .digest = identityOf(kernel.record),
                                         .origin = owner.baseline.id});
    owner.baseline.entries.push_back({.key = kernel.record.name, .kernel = std::move(kernel.record)});
}

/// Adds a file's kernels to its case. Returns whether any of them is new there.
bool addKernels(PinnedFile& file, FreshCase& owner, Namesakes& namesakes) {
    const std::vector<baseline::Entry>& entries = owner.baseline.entries;
    if (!file.error.empty()) {
        const bool isGenerated = owner.baseline.origin == baseline::Origin::Generator;
        owner.addProblem(isGenerated ? report::ProblemKind::GeneratorFailed : report::ProblemKind::Unreadable,
                         file.error);
    }
    const std::size_t countBefore = entries.size();
    for (Pinned& kernel : file.kernels) {
        if (owner.baseline.target.empty()) {
            owner.baseline.target = kernel.target;
        } else if (!isa::runsOn(kernel.target, owner.baseline.target)) {
            owner.addProblem(report::ProblemKind::GeneratorFailed,
                             fmt::format("{} is for {}, not {}", kernel.name, kernel.target, owner.baseline.target));
        }
        std::vector<std::size_t>& known = namesakes[kernel.record.name];
        if (std::ranges::none_of(known, [&](std::size_t i) { return entries[i].kernel == kernel.record; })) {
            known.push_back(entries.size());
            addEntry(kernel, owner);
        }
    }
    return entries.size() != countBefore;
}

void addOutcomes(const verify::SourceResult& verified, const PinnedFile& file, const std::string& path,
                 FreshCase& owner) {
    std::map<std::string_view, const Pinned*> byName;
    for (const Pinned& kernel : file.kernels) {
        byName[kernel.name] = &kernel;
    }
    for (const run::KernelResult& result : verified.kernels) {
        if (!byName.contains(result.kernel)) {
            owner.addProblem(report::ProblemKind::Unreadable, result.reason);
            continue;
        }
        owner.addOutcome(support::plainName(result.kernel), {result, path});
        for (const std::string& followUp : byName[result.kernel]->followUps) {
            owner.addOutcome(support::plainName(followUp), {result, path, true});
        }
    }
    // Kernels that each claim to follow another are launched by none.
    for (const Pinned& kernel : file.kernels) {
        owner.outcomes.try_emplace(support::plainName(kernel.name),
                                   Outcome{{.kernel = kernel.name, .reason = "no main kernel launches it"}, path});
    }
}

} // namespace

void pinKernelFiles(std::vector<KernelFile> files, bool isOnDisk, const Options& options, const Progress& progress) {
    std::vector<toolchain::Source> sources(files.size());
    std::ranges::transform(files, sources.begin(), [](KernelFile& file) { return std::move(file.source); });
    // A generator's files are verified only once it is known which of them repeat the others.
    const bool verifiesAtOnce = isOnDisk && !options.skipsVerification;
    verify::Options settings = verifyOptionsOf(options);
    settings.cache = verifiesAtOnce ? settings.cache : std::filesystem::path();
    settings.progress = progress;
    std::vector<PinnedFile> pinned(files.size());
    Recorder recorder(files, pinned, verifiesAtOnce, options);
    const std::vector<verify::SourceResult> atOnce = verify::verifyForGate(sources, settings, &recorder);

    std::map<FreshCase*, Namesakes> namesakes;
    std::vector<toolchain::Source> toVerify;
    std::vector<FreshCase*> owners;
    std::vector<const PinnedFile*> later;
    for (std::size_t i = 0; i < files.size(); ++i) {
        FreshCase& owner = *files[i].owner;
        const bool isNew = addKernels(pinned[i], owner, namesakes[&owner]);
        if (pinned[i].isVerified) {
            addOutcomes(atOnce[i], pinned[i], sources[i].name, owner);
        } else if (isNew && isToBeVerified(files[i], owner.baseline.target, options)) {
            toVerify.push_back(std::move(sources[i]));
            owners.push_back(&owner);
            later.push_back(&pinned[i]);
        }
    }
    for (const auto& [owner, names] : namesakes) {
        owner->baseline.sortEntries();
    }
    Options gating = options;
    gating.verify = [](auto each, const verify::Options& how) { return verify::verifyForGate(each, how, nullptr); };
    const std::vector<verify::SourceResult> verified = verifyAndKeep(toVerify, owners, isOnDisk, gating);
    for (std::size_t i = 0; i < verified.size(); ++i) {
        addOutcomes(verified[i], *later[i], toVerify[i].name, *owners[i]);
    }
}

} // namespace kernelpin::gate
