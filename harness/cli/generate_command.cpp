#include "harness/cli/generate_command.hpp"

#include "generator/config/table.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/corpus/settings_json.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/parallel.hpp"

#include <fmt/format.h>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::cli {
namespace {

using Json = nlohmann::ordered_json;

constexpr int generateFormat = 1;

std::vector<corpus::Case> chooseCases(const GenerateOptions& options, const Console& console) {
    const target::Target& target = corpus::targetNamed(options.arch);
    const corpus::LoadedConfig loaded = corpus::loadConfig(options.config);
    for (const std::string& warning : loaded.warnings) {
        console.err << warning << '\n';
    }
    if (loaded.logic != nullptr && loaded.logic->target() != &target) {
        throw support::InputError(
            fmt::format("{}: this logic file is for {}", options.config.string(), loaded.logic->hardware.target));
    }
    std::vector<corpus::Case> cases;
    for (corpus::Case& each : corpus::casesOf(options.config.string(), loaded.config, target, loaded.logic)) {
        if (!options.problem || options.problem == std::to_string(each.problem) ||
            options.problem == fmt::format("{}.{}", each.problem, each.group)) {
            each.sample = options.sample;
            cases.push_back(std::move(each));
        }
    }
    if (cases.empty()) {
        throw support::InputError(fmt::format("{}: there is no problem {}; the file has problems 0 to {}",
                                              options.config.string(), *options.problem,
                                              loaded.config->problems.size() - 1));
    }
    return cases;
}

/// The hints that these settings take off their defaults.
std::vector<std::string_view> hintsAmong(const config::Settings& settings, config::Release release) {
    std::vector<std::string_view> names;
    for (const config::Setting& setting : settings) {
        const config::Parameter& row = *config::findParameter(config::Section::Solution, setting.name, release);
        if (row.isHint() && !isDefault(row, setting.value, config::Release::Four)) {
            names.push_back(row.name);
        }
    }
    return names;
}

std::string candidateLine(const corpus::Case& owner, const corpus::CaseResult& result,
                          const corpus::CandidateResult& candidate) {
    const config::Settings settings = owner.sizeGroup().fork.at(candidate.index).settings;
    Json diagnostics = Json::array();
    for (const solution::Diagnostic& each : candidate.diagnostics) {
        diagnostics.push_back(
            {{"code", each.code}, {"message", each.message}, {"parameter", each.parameter}, {"value", each.value}});
    }
    Json derived = Json::object();
    for (const DerivedValue& each : candidate.derived) {
        derived[std::string(each.name)] = each.value;
    }
    const Kernel* kernel = candidate.kernel ? result.kernels[*candidate.kernel].kernel.get() : nullptr;
    return support::jsonText({{"problem", owner.problem},
                              {"group", owner.group},
                              {"parameters", corpus::jsonOf(settings)},
                              {"status", toString(candidate.status)},
                              {"diagnostics", diagnostics},
                              {"kernel", kernel != nullptr ? Json(kernel->name) : Json()},
                              {"file", kernel != nullptr ? Json(kernel->fileName) : Json()},
                              {"derived", derived},
                              {"hints", hintsAmong(settings, owner.sizeGroup().fork.release)},
                              {"index", candidate.index},
                              {"key", candidate.key},
                              {"format", generateFormat}});
}

/// A kernel that several size groups share is written once, with the launch values of them all.
std::size_t writeKernels(const std::vector<corpus::CaseResult>& results, const GenerateOptions& options,
                         support::Drafts& drafts) {
    std::map<const Kernel*, std::set<solution::LaunchValues>> launches;
    for (const corpus::CaseResult& result : results) {
        for (const corpus::DistinctKernel& each : result.kernels) {
            launches[each.kernel.get()].insert(each.launches.begin(), each.launches.end());
        }
    }
    const std::vector<std::pair<const Kernel*, std::set<solution::LaunchValues>>> files(launches.begin(),
                                                                                        launches.end());
    support::parallelFor(files.size(), options.jobs, [&](std::size_t index) {
        const auto& [kernel, values] = files[index];
        drafts.add(options.output / kernel->fileName, assemblyFile(*kernel, std::vector(values.begin(), values.end())));
    });
    return files.size();
}

/// How many candidates of a case ended in each state, and the commonest reasons for giving no kernel.
void summarise(const corpus::Case& owner, const corpus::CaseResult& result, std::string& text, Json& cases) {
    constexpr std::size_t reasonsShown = 3;
    std::map<Status, std::size_t> counts;
    std::map<std::string, std::size_t> reasons;
    std::set<std::string_view> hints;
    const config::Fork& fork = owner.sizeGroup().fork;
    for (const corpus::CandidateResult& candidate : result.candidates) {
        ++counts[candidate.status];
        std::ranges::copy(hintsAmong(fork.at(candidate.index).settings, fork.release),
                          std::inserter(hints, hints.end()));
        for (const solution::Diagnostic& each : candidate.diagnostics) {
            ++reasons[fmt::format("{} ({})", each.code, each.parameter)];
        }
    }
    Json summary{{"id", owner.id()},
                 {"problem", owner.problem},
                 {"group", owner.group},
                 {"sizes", owner.sizeGroup().sizes.size()},
                 {"fork", owner.sizeGroup().fork.size()},
                 {"kernels", result.kernels.size()}};
    text += fmt::format("{}: {} of {}", owner.id(), result.candidates.size(),
                        report::counted(owner.sizeGroup().fork.size(), "candidate"));
    for (const Status status : {Status::Accepted, Status::Rejected, Status::Unsupported, Status::Failed}) {
        summary[std::string(toString(status))] = counts[status];
        text += counts[status] != 0 ? fmt::format(", {} {}", counts[status], toString(status)) : "";
    }
    text += '\n';
    if (!hints.empty()) {
        text += fmt::format("    hints, which change no kernel: {}\n", fmt::join(hints, ", "));
    }
    cases.push_back(summary);

    std::vector<std::pair<std::string, std::size_t>> ranked(reasons.begin(), reasons.end());
    std::ranges::stable_sort(ranked, std::greater(), &std::pair<std::string, std::size_t>::second);
    ranked.resize(std::min(ranked.size(), reasonsShown));
    for (const auto& [reason, count] : ranked) {
        text += fmt::format("    {} x {}\n", count, reason);
    }
}

} // namespace

ExitStatus runGenerate(const GenerateOptions& options, const Console& console) {
    const std::vector<corpus::Case> cases = chooseCases(options, console);
    const auto forRuntime = [&](const config::ProblemType& problem, config::Parameters parameters,
                                const target::Target& target) {
        parameters.runtime = options.runtime.value_or(parameters.runtime);
        return options.generate(problem, parameters, target);
    };
    const std::vector<corpus::CaseResult> results = corpus::generateCases(
        cases,
        {.jobs = options.jobs, .generate = forRuntime, .progress = progressLine(console, "generating", options.quiet)});

    std::string lines;
    std::string summary;
    Json caseSummaries = Json::array();
    std::vector<std::string> faults;
    bool collides = false;
    for (std::size_t index = 0; index < cases.size(); ++index) {
        for (const corpus::CandidateResult& candidate : results[index].candidates) {
            lines += candidateLine(cases[index], results[index], candidate) + '\n';
            if (candidate.status == Status::Failed) {
                faults.push_back(fmt::format("{} [{}]: the generator failed: {}", cases[index].id(), candidate.key,
                                             candidate.diagnostics.front().message));
            }
        }
        summarise(cases[index], results[index], summary, caseSummaries);
        faults.insert(faults.end(), results[index].collisions.begin(), results[index].collisions.end());
        collides = collides || !results[index].collisions.empty();
    }

    support::Drafts drafts(options.output);
    // With a collision, one kernel would replace another on disk.
    const std::size_t written = collides ? 0 : writeKernels(results, options, drafts);
    drafts.add(options.output / "candidates.jsonl", lines);
    drafts.publish();
    support::writeJson(
        options.json, {{"format", generateFormat}, {"kernels", written}, {"cases", caseSummaries}, {"faults", faults}});
    if (!options.quiet) {
        console.out << summary
                    << fmt::format("Wrote {} and candidates.jsonl to {}\n", report::counted(written, "kernel"),
                                   options.output.string());
    }
    for (const std::string& fault : faults) {
        console.out << "error: " << fault << '\n';
    }
    return faults.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
