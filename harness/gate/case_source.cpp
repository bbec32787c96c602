#include "harness/gate/case_source.hpp"

#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"

#include <fmt/core.h>

namespace kernelpin::gate {

using report::ProblemKind;

namespace {

/// A cache that cannot be written must not hide why the kernel failed.
void keepForInspection(const toolchain::Source& source, FreshCase& owner) {
    try {
        support::writeFile(source.name, source.content);
    } catch (const support::InputError& error) {
        owner.report.notes.emplace_back(error.what());
    }
}

} // namespace

void FreshCase::noteNotExecuted(std::string_view kernel, std::string_view reason) {
    ++report.kernels.notExecuted;
    report.notes.push_back(fmt::format("{} was not executed: {}", kernel, reason));
}

record::Record FreshCase::inspect(const record::Listing& listing, std::span<const Expectation> expectations,
                                  bool keepsAssembly) {
    record::Record record = record::recordOf(listing);
    for (const Expectation& expectation : expectations) {
        if (std::optional<std::string> breach = findBreach(expectation, listing)) {
            addProblem(ProblemKind::Expectation, std::move(*breach));
        }
    }
    if (record.undecodedWords != 0) {
        report.kernels.undecodedWords += record.undecodedWords;
        report.notes.push_back(fmt::format("LLVM cannot decode {} of the words in {}; they are hashed as they are",
                                           record.undecodedWords, record.name));
    }
    if (keepsAssembly) {
        assembly.try_emplace(record.codeDigest, record::writeAssembly(listing));
        for (std::size_t i = 0; i < record.followUps.size(); ++i) {
            assembly.try_emplace(record.followUps[i].codeDigest, record::writeAssembly(listing.followUps[i]));
        }
    }
    return record;
}

std::unique_ptr<CaseSource> sourceFor(const Options& options) {
    return !options.kernels.empty()     ? kernelFolderSource(options)
           : !options.generator.empty() ? generatorSource(options)
                                        : corpusSource(options);
}

std::filesystem::path failureFolder(const Options& options, std::string_view id) {
    const std::filesystem::path root = options.cache.empty() ? verify::defaultCacheFolder() : options.cache;
    return (root.empty() ? ".kernelpin" : root) / "failed" / support::hexDigest(id);
}

void verifyInto(std::span<const toolchain::Source> sources, std::span<FreshCase* const> owners, bool isOnDisk,
                const Options& options) {
    if (options.skipsVerification || sources.empty()) {
        return;
    }
    const verify::Options verifyOptions{.llvm = options.llvm,
                                        .cache = options.cache,
                                        .jobs = options.jobs,
                                        .progress = isOnDisk ? Progress() : options.progress("verifying")};
    const std::vector<verify::SourceResult> results = options.verify(sources, verifyOptions);
    for (std::size_t i = 0; i < sources.size(); ++i) {
        FreshCase& owner = *owners[i];
        const bool isOurs = owner.baseline.origin == baseline::Origin::Corpus;
        for (const verify::KernelResult& result : results[i].kernels) {
            if (result.verdict == verify::Verdict::Passed) {
                ++owner.report.kernels.verified;
            } else if (result.verdict == verify::Verdict::Failed || isOurs) {
                if (!isOnDisk) {
                    keepForInspection(sources[i], owner);
                }
                owner.addProblem(ProblemKind::Verification, verify::describe(sources[i].name, result, verifyOptions));
            } else {
                owner.noteNotExecuted(result.kernel, result.reason);
            }
        }
    }
}

} // namespace kernelpin::gate
