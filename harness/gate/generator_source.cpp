// Cases from `--generator COMMAND`.
#include "harness/gate/foreign.hpp"
#include "harness/gate/generator_command.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/progress.hpp"

#include <algorithm>
#include <utility>

namespace kernelpin::gate {
namespace fs = std::filesystem;
namespace {

class GeneratorSource : public CaseSource {
public:
    explicit GeneratorSource(const Options& options) : options_(options) {
        splitCommand(options.generator);
        cases_ = loadCommandCases(options.corpus, options.arch);
        const CommandConfig* last = nullptr;
        std::vector<Expectation> ofFile;
        for (const CommandCase& each : cases_) {
            if (std::exchange(last, each.config.get()) != each.config.get()) {
                readDocument(last->path, [&](const config::Node& root) { ofFile = expectationsOfWholeFile(root); });
            }
            expectations_.push_back(expectationsFor(ofFile, each.target, std::nullopt));
        }
    }

    baseline::Origin origin() const override { return baseline::Origin::Generator; }

    std::vector<CaseName> names() const override {
        std::vector<CaseName> names;
        names.reserve(cases_.size());
        for (const CommandCase& each : cases_) {
            names.push_back({each.id(), each.target});
        }
        return names;
    }

    std::vector<FreshCase> make(std::span<const Request> requests) const override {
        const toolchain::Llvm llvm(options_.llvm); // If it is missing, no generator need run.
        std::vector<FreshCase> fresh(requests.size());
        std::vector<std::vector<toolchain::Source>> outputs(requests.size());
        const support::TemporaryFolder folders;
        // What is expected to fail is pinned nowhere, so it runs last and adds no coverage.
        for (const bool expectsFailure : {false, true}) {
            const CommandOptions command{options_.generator, options_.timeLimitSeconds,
                                         expectsFailure ? nullptr : options_.aroundGenerator};
            support::parallelFor(requests.size(), options_.jobs, options_.progress("generating"), [&](std::size_t i) {
                if (CommandCase each = cases_[requests[i].index]; each.hasMark("xfail") == expectsFailure) {
                    each.sample = sampleFor(requests[i], each.sample, options_);
                    fresh[i] = {.baseline = {.id = each.id(),
                                             .origin = origin(),
                                             .target = each.target,
                                             .input = each.fingerprint(),
                                             .sample = each.sample},
                                .expectsFailure = expectsFailure,
                                .expectsRejection = each.expectsRejection()};
                    outputs[i] = generate(command, each, each.excerpts(), folders.path() / std::to_string(i), fresh[i]);
                }
            });
        }

        std::vector<KernelFile> files;
        for (std::size_t i = 0; i < requests.size(); ++i) {
            for (toolchain::Source& source : outputs[i]) {
                files.push_back(
                    {std::move(source), &fresh[i], expectations_[requests[i].index], requests[i].keepsAssembly});
            }
        }
        // Assembly that names no target has that of its case.
        std::ranges::stable_sort(files, {}, [](const KernelFile& file) { return file.owner->baseline.target; });
        for (auto first = files.begin(); first != files.end();) {
            Options onTarget = options_;
            onTarget.arch = first->owner->baseline.target;
            const auto last = std::find_if(first, files.end(), [&](const KernelFile& file) {
                return file.owner->baseline.target != onTarget.arch;
            });
            pinKernelFiles({std::move_iterator(first), std::move_iterator(last)}, false, onTarget,
                           options_.progress("decoding " + onTarget.arch));
            first = last;
        }
        return fresh;
    }

private:
    static std::vector<Expectation> expectationsOfWholeFile(const config::Node& root) {
        std::vector<Expectation> expectations = readExpectations(root);
        config::require(std::ranges::all_of(expectations, [](const Expectation& e) { return e.problems.empty(); }),
                        root["TestParameters"]["Expect"],
                        "with --generator a case is a whole file, so Problems cannot be told apart");
        return expectations;
    }

    /// Enters the command's diagnostics or its failure in the case, and returns the kernel files that it wrote.
    std::vector<toolchain::Source> generate(const CommandOptions& command, const CommandCase& each,
                                            std::span<const corpus::Excerpt> excerpts, const fs::path& folder,
                                            FreshCase& fresh, const fs::path& part = {}) const {
        CommandRun run = runGenerator(command, each, excerpts, folder / part);
        // A sample may hold no valid candidate of a size group. TensileLite stops there, before the later groups.
        if (run.ending == Ending::Rejected && excerpts.size() > 1) {
            for (const corpus::Excerpt& one : excerpts) {
                std::ranges::move(generate(command, each, {&one, 1}, folder, fresh, one.group->name()),
                                  std::back_inserter(run.sources));
            }
            return std::move(run.sources);
        }
        if (run.ending != Ending::Finished && (run.ending != Ending::Rejected || excerpts.empty())) {
            fresh.addProblem(report::ProblemKind::GeneratorFailed, run.failure);
            return {};
        }
        for (const std::string& message : run.rejections) {
            ++fresh.baseline.diagnostics[{"reject", message}];
        }
        for (toolchain::Source& source : run.sources) {
            source.name = failureFolder(options_, fresh.baseline.id) / part / source.name;
        }
        return std::move(run.sources);
    }

    const Options& options_;
    std::vector<CommandCase> cases_;
    std::vector<std::vector<Expectation>> expectations_; ///< Of each case.
};

} // namespace

std::unique_ptr<CaseSource> generatorSource(const Options& options) {
    return std::make_unique<GeneratorSource>(options);
}

} // namespace kernelpin::gate
