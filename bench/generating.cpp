// Deriving and emitting, on one core, against a peer that is given the same candidates.
#include "bench/programs.hpp"
#include "generator/config/table.hpp"
#include "generator/generate.hpp"
#include "generator/solution/derive.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/settings_json.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

#include <ctime>
#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <random>

namespace kernelpin::bench {
namespace {

using support::InputError;

constexpr Goal deriveGoal{Goal::Bound::AtLeast, 200};
constexpr Goal emitGoal{Goal::Bound::AtLeast, 338};

struct Candidate {
    corpus::Case owner;
    config::ProblemType problem;
    config::Settings settings;
    bool isEmitted = false;
    double peerDerive = 0;
    double peerEmit = 0;

    // Like the peer, both start from the settings as the config has them.
    void derive() const { solution::derive(problem, config::toParameters(settings), *owner.target); }

    /// The size of the kernel's file, or 0 if there is none.
    std::size_t emit() const {
        const Outcome outcome = generate(problem, config::toParameters(settings), *owner.target);
        return outcome.kernel ? assemblyFile(*outcome.kernel, {&outcome.launch, 1}).size() : 0;
    }
};

/// A seeded choice from all the size groups, in no order. Those that are not built here would be refused unfairly fast.
std::vector<Candidate> drawCandidates(const std::filesystem::path& path, const Options& options) {
    const corpus::LoadedConfig loaded = corpus::loadConfig(path);
    std::vector<Candidate> drawn;
    for (corpus::Case& each : corpus::casesOf(path.string(), loaded.config, corpus::targetNamed(options.arch))) {
        each.sample = options.candidates;
        for (const std::uint64_t index : each.candidateIndices()) {
            drawn.push_back({each, each.problemType(), each.sizeGroup().fork.at(index).settings});
        }
    }
    std::ranges::shuffle(drawn, std::mt19937(drawn.size()));

    std::vector<Candidate> chosen;
    std::size_t kernels = 0;
    for (Candidate& candidate : drawn) {
        if (chosen.size() == options.candidates) {
            break;
        }
        const Status status =
            generate(candidate.problem, config::toParameters(candidate.settings), *candidate.owner.target).status;
        if (status != Status::Unsupported) {
            candidate.isEmitted = status == Status::Accepted && kernels++ < options.kernels;
            chosen.push_back(std::move(candidate));
        }
    }
    return chosen;
}

/// Enters the peer's times. A kernel that it does not emit is left out on both sides.
void askPeer(const std::string& command, std::vector<Candidate>& candidates) {
    std::string questions;
    for (const Candidate& candidate : candidates) {
        questions += support::jsonText({{"config", candidate.owner.file},
                                        {"arch", candidate.owner.target->name},
                                        {"problem", candidate.owner.problem},
                                        {"group", candidate.owner.group},
                                        {"parameters", corpus::jsonOf(candidate.settings)},
                                        {"emit", candidate.isEmitted}});
        questions += '\n';
    }
    const support::TemporaryFolder folder;
    const std::filesystem::path file = folder.path() / "candidates.jsonl";
    support::writeFile(file, questions);
    const support::ProcessResult run = runPeer(command, file);
    const std::vector<std::string_view> answers = support::linesOf(run.out);
    if (!run.succeeded() || answers.size() != candidates.size()) {
        throw InputError(fmt::format("the peer ended with status {} and printed {} lines for {} candidates\n{}",
                                     run.exitCode, answers.size(), candidates.size(), run.err));
    }
    for (std::size_t index = 0; index < answers.size(); ++index) {
        Candidate& candidate = candidates[index];
        try {
            const auto answer = nlohmann::json::parse(answers[index]);
            candidate.peerDerive = answer.at("derive");
            candidate.isEmitted = candidate.isEmitted && !answer.value("emit", nlohmann::json()).is_null();
            candidate.peerEmit = candidate.isEmitted ? answer.at("emit").get<double>() : 0;
        } catch (const nlohmann::json::exception& error) {
            throw InputError(fmt::format("line {} of the peer's output: {}", index + 1, error.what()));
        }
    }
}

/// The mean CPU times for one candidate.
Row rowOf(const std::string& work, std::span<const Candidate> candidates, const auto& ours, double Candidate::* peers,
          const Goal& goal, const Options& options) {
    std::vector<double> times(options.repeats);
    for (double& time : times) {
        const std::clock_t start = std::clock();
        std::ranges::for_each(candidates, ours);
        time = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
    }
    double peer = 0;
    for (const Candidate& candidate : candidates) {
        peer += candidate.*peers;
    }
    const auto count = static_cast<double>(candidates.size());
    return {work, median(times) / count, options.peer.empty() ? std::nullopt : std::optional(peer / count), goal};
}

} // namespace

void measureGenerating(const Options& options, const Report& report) {
    for (const std::filesystem::path& path : options.configs) {
        std::vector<Candidate> candidates = drawCandidates(path, options);
        if (!options.peer.empty()) {
            askPeer(options.peer, candidates);
        }
        std::vector<Candidate> emitted;
        std::ranges::copy_if(candidates, std::back_inserter(emitted), &Candidate::isEmitted);
        if (emitted.empty()) {
            throw InputError(fmt::format("{}: no candidate gives a kernel for {}{}", path.string(), options.arch,
                                         options.peer.empty() ? "" : " both here and in the peer"));
        }
        const std::string name = path.stem().string();
        report(rowOf(fmt::format("Emit a kernel of {} ({}), against the peer", name, emitted.size()), emitted,
                     &Candidate::emit, &Candidate::peerEmit, emitGoal, options));
        report(rowOf(fmt::format("Derive a candidate of {} ({}), against the peer", name, candidates.size()),
                     candidates, &Candidate::derive, &Candidate::peerDerive, deriveGoal, options));
    }
}

} // namespace kernelpin::bench
