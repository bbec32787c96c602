// Cases from our own generator. They are recorded from its text, so nothing here needs LLVM but verification.
#include "harness/corpus/corpus.hpp"
#include "harness/gate/case_source.hpp"
#include "harness/library/pins.hpp"
#include "harness/support/parallel.hpp"

#include <fmt/core.h>
#include <map>

namespace kernelpin::gate {
namespace {

using report::ProblemKind;

std::string describeLaunch(const solution::LaunchValues& launch) {
    std::string text = fmt::format("WGM{} SU{} SUS{} SUM{}", launch.workGroupMapping, launch.staggerU,
                                   launch.staggerShift, launch.staggerMapping);
    if (launch.split > 1) {
        text +=
            fmt::format(" GSU{} GSUC{:d} GSUWGMRR{:d}", launch.split, launch.splitCoalesced, launch.splitRoundRobin);
    }
    return launch.xcc > 1 ? fmt::format("{} WGMXCC{} WGMXCCG{}", text, launch.xcc, launch.xccGroup) : text;
}

/// One kernel of one case: the unit of work, so that a large case spreads over the cores.
struct KernelJob {
    std::size_t owner = 0;
    const corpus::DistinctKernel* kernel = nullptr;
    record::Record record;
    FreshCase findings;
};

class CorpusSource : public CaseSource {
public:
    explicit CorpusSource(const Options& options)
        : options_(options), corpus_(corpus::loadCorpus(options.corpus, options.jobs, options.arch)) {
        std::ranges::for_each(corpus_.warnings, options.warn);
    }

    baseline::Origin origin() const override { return baseline::Origin::Corpus; }

    std::vector<CaseName> names() const override {
        std::vector<CaseName> names;
        names.reserve(corpus_.cases.size());
        for (const corpus::Case& each : corpus_.cases) {
            names.push_back({each.id(), std::string(each.target->name)});
        }
        return names;
    }

    std::vector<FreshCase> make(std::span<const Request> requests) const override {
        std::vector<corpus::Case> cases;
        std::vector<std::vector<Expectation>> expectations;
        std::map<std::filesystem::path, std::vector<Expectation>> expectationsByFile;
        for (const Request& request : requests) {
            const corpus::Case& each = cases.emplace_back(withSample(request));
            if (each.logic == nullptr && !expectationsByFile.contains(each.path)) {
                readDocument(each.path,
                             [&](const config::Node& root) { expectationsByFile[each.path] = readExpectations(root); });
            }
            expectations.push_back(expectationsFor(expectationsByFile[each.path], each.target->name, each.problem));
        }
        const std::vector<corpus::CaseResult> results = corpus::generateCases(
            cases, {.jobs = options_.jobs, .generate = options_.generate, .progress = options_.progress("generating")});

        std::vector<KernelJob> jobs;
        for (std::size_t i = 0; i < results.size(); ++i) {
            for (const corpus::DistinctKernel& kernel : results[i].kernels) {
                jobs.push_back({i, &kernel});
            }
        }
        std::vector<toolchain::Source> sources(options_.skipsVerification ? 0 : jobs.size());
        support::parallelFor(jobs.size(), options_.jobs, [&](std::size_t index) {
            KernelJob& job = jobs[index];
            std::string text = job.kernel->assembly();
            record::Listing listing = record::readAssembly(text);
            listing.name = job.kernel->kernel->name;
            job.record = job.findings.inspect(listing, expectations[job.owner], requests[job.owner].keepsAssembly);
            if (!options_.skipsVerification) {
                const auto path = failureFolder(options_, cases[job.owner].id()) / job.kernel->kernel->fileName;
                sources[index] = {path.string(), std::move(text)};
            }
        });

        std::vector<FreshCase> fresh(cases.size());
        std::vector<FreshCase*> owners;
        std::span<KernelJob> remaining = jobs;
        for (std::size_t i = 0; i < cases.size(); ++i) {
            fresh[i] = freshCase(cases[i], results[i], remaining.first(results[i].kernels.size()));
            remaining = remaining.subspan(results[i].kernels.size());
            owners.insert(owners.end(), results[i].kernels.size(), &fresh[i]);
        }
        addPins(fresh);
        verifyInto(sources, owners, false, options_);
        return fresh;
    }

private:
    void addPins(std::span<FreshCase> fresh) const {
        library::Pinner pinner(corpus_.logic, {.jobs = options_.jobs, .generate = options_.generate});
        for (FreshCase& each : fresh) {
            if (each.corpusCase->logic != nullptr) {
                library::Pins pins = pinner.pinsOf(each.corpusCase->file);
                each.baseline.indices = std::move(pins.indices);
                each.baseline.selections = std::move(pins.selections);
            }
        }
    }

    corpus::Case withSample(const Request& request) const {
        corpus::Case each = corpus_.cases[request.index];
        each.sample = options_.sample ? options_.sample : each.sample ? each.sample : request.savedSample;
        if (each.sample == 0U) {
            each.sample.reset();
        }
        return each;
    }

    static FreshCase freshCase(const corpus::Case& each, const corpus::CaseResult& result,
                               std::span<KernelJob> kernels) {
        FreshCase fresh{.baseline = {.id = each.id(),
                                     .origin = baseline::Origin::Corpus,
                                     .target = std::string(each.target->name),
                                     .problem = each.problem,
                                     .group = each.group,
                                     .input = each.fingerprint(),
                                     .sample = each.sample},
                        .expectsFailure = each.expectsFailure(),
                        .expectsRejection = each.expectsRejection(),
                        .corpusCase = each};
        for (const corpus::CandidateResult& candidate : result.candidates) {
            baseline::Entry entry{.key = candidate.key, .status = candidate.status};
            if (candidate.kernel) {
                entry.kernel = kernels[*candidate.kernel].record;
                entry.launch = describeLaunch(candidate.launch);
            }
            for (const solution::Diagnostic& diagnostic : candidate.diagnostics) {
                entry.diagnosticCodes.push_back(diagnostic.code);
                ++fresh.baseline.diagnostics[{diagnostic.code, diagnostic.message}];
            }
            std::ranges::sort(entry.diagnosticCodes);
            if (candidate.status == Status::Failed) {
                const std::string cause = candidate.diagnostics.empty() ? "" : candidate.diagnostics.front().message;
                fresh.addProblem(ProblemKind::GeneratorFailed, fmt::format("{}: {}", candidate.key, cause));
            }
            fresh.baseline.entries.push_back(std::move(entry));
        }
        fresh.baseline.sortEntries();
        for (const std::string& collision : result.collisions) {
            fresh.addProblem(ProblemKind::NameCollision, collision);
        }
        for (KernelJob& kernel : kernels) {
            std::ranges::move(kernel.findings.report.problems, std::back_inserter(fresh.report.problems));
            fresh.assembly.merge(kernel.findings.assembly);
        }
        return fresh;
    }

    const Options& options_;
    corpus::Corpus corpus_;
};

} // namespace

std::unique_ptr<CaseSource> corpusSource(const Options& options) {
    return std::make_unique<CorpusSource>(options);
}

} // namespace kernelpin::gate
