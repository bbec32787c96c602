// Cases from our own generator. They are recorded from its text, so nothing here needs LLVM but verification.
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/name_register.hpp"
#include "harness/gate/case_source.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/progress.hpp"
#include "library/plan/pins.hpp"

#include <fmt/core.h>
#include <map>

namespace kernelpin::gate {
namespace {

using report::ProblemKind;

/// Cases go through the gate in parts of about this many candidates, so that only one part's text is in memory.
constexpr std::size_t candidatesInPart = 4096;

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

/// Of each config that the cases come from.
std::map<std::filesystem::path, std::vector<Expectation>> expectationsByFile(std::span<const corpus::Case> cases,
                                                                             unsigned jobs) {
    std::map<std::filesystem::path, std::vector<Expectation>> found;
    std::vector<std::filesystem::path> configs;
    for (const corpus::Case& each : cases) {
        if (found.try_emplace(each.path).second && each.logic == nullptr) {
            configs.push_back(each.path);
        }
    }
    support::parallelFor(configs.size(), jobs, [&](std::size_t index) {
        readDocument(configs[index],
                     [&](const config::Node& root) { found.at(configs[index]) = readExpectations(root); });
    });
    return found;
}

/// The cases of one part: they have one place in each span.
struct Part {
    std::span<const Request> requests;
    std::span<const corpus::Case> cases;
    std::span<const std::vector<Expectation>> expectations;
    std::span<FreshCase> fresh;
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
        std::ranges::transform(requests, std::back_inserter(cases),
                               [&](const Request& each) { return withSample(each); });
        corpus::requireFewEnoughCandidates(cases);
        const auto byFile = expectationsByFile(cases, options_.jobs);
        std::vector<std::vector<Expectation>> expectations;
        std::vector<std::size_t> candidatesBefore{0};
        for (const corpus::Case& each : cases) {
            expectations.push_back(expectationsFor(byFile.at(each.path), each.target->name, each.problem));
            candidatesBefore.push_back(candidatesBefore.back() + each.candidateIndices().size());
        }

        std::vector<FreshCase> fresh(cases.size());
        const Progress verifying = options_.skipsVerification ? Progress() : options_.progress("verifying");
        const Progress generating = options_.progress("generating");
        for (std::size_t first = 0, count = 0; first < cases.size(); first += count) {
            const auto partEnd = std::ranges::upper_bound(candidatesBefore, candidatesBefore[first] + candidatesInPart);
            count = std::max<std::size_t>(partEnd - candidatesBefore.begin() - 1 - first, 1);
            const Part part{requests.subspan(first, count), std::span(cases).subspan(first, count),
                            std::span(expectations).subspan(first, count), std::span(fresh).subspan(first, count)};
            const auto inPart = [&](const Progress& whole) {
                const std::size_t before = candidatesBefore[first];
                return support::partOf(whole, before, candidatesBefore[first + count] - before,
                                       candidatesBefore.back());
            };
            const std::vector<corpus::CaseResult> results = corpus::generatePart(
                part.cases, {.jobs = options_.jobs, .generate = options_.generate, .progress = inPart(generating)});
            recordAndVerify(part, results, inPart(verifying));
        }
        addPins(fresh);
        return fresh;
    }

private:
    void recordAndVerify(const Part& part, std::span<const corpus::CaseResult> results,
                         const Progress& progress) const {
        std::vector<KernelJob> jobs;
        std::vector<std::size_t> firstJobs;
        std::vector<FreshCase*> owners;
        for (std::size_t i = 0; i < results.size(); ++i) {
            firstJobs.push_back(jobs.size());
            for (const corpus::DistinctKernel& kernel : results[i].kernels) {
                jobs.push_back({i, &kernel});
                owners.push_back(&part.fresh[i]);
            }
        }
        std::vector<toolchain::Source> sources(options_.skipsVerification ? 0 : jobs.size());
        support::parallelFor(jobs.size(), options_.jobs, [&](std::size_t index) {
            KernelJob& job = jobs[index];
            std::string text = job.kernel->assembly();
            record::Listing listing = record::readAssembly(text);
            listing.name = job.kernel->kernel->name;
            listing.interface.launches.clear(); // Each candidate pins its own.
            job.record =
                job.findings.inspect(listing, part.expectations[job.owner], part.requests[job.owner].keepsAssembly);
            if (!options_.skipsVerification) {
                const auto path = failureFolder(options_, part.cases[job.owner].id()) / job.kernel->kernel->fileName;
                sources[index] = {path.string(), std::move(text)};
            }
        });
        support::parallelFor(results.size(), options_.jobs, [&](std::size_t i) {
            part.fresh[i] =
                freshCase(part.cases[i], results[i], std::span(jobs).subspan(firstJobs[i], results[i].kernels.size()));
        });
        Options inPart = options_;
        inPart.progress = [&](const std::string& /*activity*/) { return progress; };
        std::vector<verify::SourceResult> verified = verifyAndKeep(sources, owners, false, inPart);
        for (std::size_t i = 0; i < verified.size(); ++i) {
            for (run::KernelResult& result : verified[i].kernels) {
                owners[i]->addOutcome(jobs[i].record.name, {std::move(result), sources[i].name});
            }
        }
    }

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
        each.sample = sampleFor(request, each.sample, options_);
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
                        .report = {.roster = {.names = corpus::namesOf(each, result)}},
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
