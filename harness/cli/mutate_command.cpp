#include "harness/cli/mutate_command.hpp"

#include "harness/audit/mutation_trial.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

#include <fmt/format.h>
#include <map>
#include <nlohmann/json.hpp>
#include <set>

namespace kernelpin::cli {
namespace {

using audit::Trial;
using Json = nlohmann::ordered_json;
using support::percentage;

constexpr int reportFormat = 1;

/// The distinct kernels of the chosen cases, each named by its first case and its own name.
std::vector<toolchain::Source> corpusKernels(const MutateOptions& options, const Console& console) {
    corpus::Corpus corpus = corpus::loadCorpus(options.corpus, options.jobs, options.arch);
    for (const std::string& warning : corpus.warnings) {
        console.err << warning << '\n';
    }
    const target::Target* const only = options.arch.empty() ? nullptr : &corpus::targetNamed(options.arch);
    std::erase_if(corpus.cases, [&](const corpus::Case& one) {
        return (only != nullptr && one.target != only) || !corpus::matchesFilters(one.id(), options.filters) ||
               one.expectsFailure();
    });
    const auto results = corpus::generateCases(
        corpus.cases, {.jobs = options.jobs, .progress = progressLine(console, "generating", options.quiet)});

    std::vector<toolchain::Source> kernels;
    std::set<const Kernel*> seen;
    for (std::size_t index = 0; index < results.size(); ++index) {
        for (const corpus::DistinctKernel& kernel : results[index].kernels) {
            if (seen.insert(kernel.kernel.get()).second) {
                kernels.push_back({corpus.cases[index].id() + ' ' + kernel.kernel->name, kernel.assembly()});
            }
        }
    }
    if (kernels.empty()) {
        throw support::InputError(fmt::format("{}: the chosen cases give no kernel", options.corpus.string()));
    }
    return kernels;
}

/// Faults are seeded into text, so a code object counts only if its assembly lies beside it.
std::vector<toolchain::Source> folderKernels(const MutateOptions& options, const Console& console) {
    std::vector<toolchain::Source> kernels;
    std::size_t codeObjects = 0;
    for (const toolchain::SourceFile& file : toolchain::findSources({&options.kernels, 1}, options.arch)) {
        if (!corpus::matchesFilters(file.id, options.filters)) {
            continue;
        }
        toolchain::Source source =
            file.assembly.empty() ? toolchain::readSource(file) : toolchain::readSource(file.assembly);
        source.id = file.id;
        if (source.isCodeObject()) {
            ++codeObjects;
        } else {
            kernels.push_back(std::move(source));
        }
    }
    if (kernels.empty()) {
        throw support::InputError(fmt::format("{}: has no assembly to seed faults into", options.kernels.string()));
    }
    if (codeObjects != 0) {
        console.err << fmt::format("{}: faults go only into assembly, not into its {} code object{}\n",
                                   options.kernels.string(), codeObjects, codeObjects == 1 ? "" : "s");
    }
    return kernels;
}

std::vector<audit::FaultKind> chosenKinds(std::span<const std::string> names) {
    std::vector<audit::FaultKind> kinds;
    std::vector<std::string_view> known;
    for (const audit::FaultKind kind : audit::faultKinds) {
        known.push_back(nameOf(kind));
        if (names.empty() || std::ranges::count(names, known.back()) != 0) {
            kinds.push_back(kind);
        }
    }
    for (const std::string& name : names) {
        if (std::ranges::count(known, name) == 0) {
            throw support::InputError(fmt::format("--kind: {} is not one of {}", name, fmt::join(known, ", ")));
        }
    }
    return kinds;
}

struct Originals {
    std::size_t instructions = 0;
    std::size_t instructionsRun = 0;
    std::vector<std::string> notPassing;
    std::vector<verify::SourceResult> results;
};

Originals verifyOriginals(std::span<const toolchain::Source> kernels, const verify::Options& settings) {
    Originals originals;
    const auto& results = originals.results = verify::verifySources(kernels, settings);
    for (std::size_t index = 0; index < results.size(); ++index) {
        if (!results[index].passed()) {
            originals.notPassing.push_back(kernels[index].name);
        }
        for (const run::KernelResult& result : results[index].kernels) {
            if (result.verdict == run::Verdict::Unreadable) {
                throw support::InputError(result.reason);
            }
            originals.instructions += result.instructions;
            originals.instructionsRun += result.instructionsRun;
        }
    }
    return originals;
}

struct Score {
    std::size_t seeded = 0;
    std::size_t opcodeDigest = 0;
    std::size_t codeDigest = 0;
    std::size_t staticChecks = 0;
    std::size_t verification = 0;
    std::size_t gate = 0;
    std::size_t earlyUses = 0;
    std::size_t staticEarlyUses = 0;

    void add(const Trial& trial) {
        ++seeded;
        opcodeDigest += trial.changesOpcodeDigest ? 1 : 0;
        codeDigest += trial.changesCodeDigest ? 1 : 0;
        verification += trial.isCaughtByVerification() ? 1 : 0;
        staticChecks += trial.isCaughtStatically ? 1 : 0;
        earlyUses += trial.isEarlyUse ? 1 : 0;
        staticEarlyUses += trial.isEarlyUse && trial.isCaughtStatically ? 1 : 0;
        gate += trial.isCaughtByGate() ? 1 : 0;
    }

    Json json() const {
        return {{"seeded", seeded},        {"opcode_digest", opcodeDigest},       {"code_digest", codeDigest},
                {"static", staticChecks},  {"verification", verification},        {"gate", gate},
                {"early_uses", earlyUses}, {"early_uses_static", staticEarlyUses}};
    }
};

constexpr std::string_view rowFormat = "{:<18}{:>7}{:>15}{:>13}{:>15}{:>14}{:>12}\n";

std::string rowOf(std::string_view title, const Score& score) {
    return fmt::format(rowFormat, title, score.seeded, percentage(score.opcodeDigest, score.seeded),
                       percentage(score.codeDigest, score.seeded), percentage(score.staticChecks, score.seeded),
                       percentage(score.verification, score.seeded), percentage(score.gate, score.seeded));
}

std::string onOneLine(std::string_view instructions) {
    std::vector<std::string_view> lines = support::split(instructions, '\n');
    std::ranges::transform(lines, lines.begin(), support::trimmed);
    return fmt::to_string(fmt::join(lines, "; "));
}

/// Lists the faults that verification passed, and saves them if asked to.
Json reportSurvivors(std::span<const Trial> trials, std::span<const toolchain::Source> kernels,
                     const MutateOptions& options, std::string& text) {
    Json survivors = Json::array();
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const Trial& trial = trials[index];
        if (trial.isCaughtByVerification()) {
            continue;
        }
        const audit::Mutant& mutant = trial.mutant;
        const std::string file = (options.survivors / fmt::format("survivor-{}.s", index)).string();
        if (!options.survivors.empty()) {
            support::writeFile(file, mutant.assembly);
        }
        text += fmt::format("survivor {} ({}{}) in {}\n  line {}: {}  ->  {}\n", index, nameOf(mutant.kind),
                            trial.isCaughtByGate() ? "" : ", also of the whole gate", kernels[trial.kernel].name,
                            mutant.line, mutant.before, mutant.after.empty() ? "(nothing)" : onOneLine(mutant.after));
        survivors.push_back({{"index", index},
                             {"kind", nameOf(mutant.kind)},
                             {"kernel", kernels[trial.kernel].name},
                             {"line", mutant.line},
                             {"before", mutant.before},
                             {"after", mutant.after},
                             {"caught_by_gate", trial.isCaughtByGate()},
                             {"file", options.survivors.empty() ? Json() : Json(file)}});
    }
    return survivors;
}

} // namespace

ExitStatus runMutate(const MutateOptions& options, const Console& console) {
    const std::vector<audit::FaultKind> kinds = chosenKinds(options.kinds);
    const std::vector<toolchain::Source> kernels =
        options.kernels.empty() ? corpusKernels(options, console) : folderKernels(options, console);
    verify::Options settings{.llvm = options.llvm,
                             .cache = verify::defaultCacheFolder(),
                             .jobs = options.jobs,
                             .target = options.kernels.empty() ? "" : options.arch,
                             .launchFile = launch_file::read(options.launchFile),
                             .progress = progressLine(console, "verifying", options.quiet)};
    const Originals originals = verifyOriginals(kernels, settings);
    if (!originals.notPassing.empty()) {
        console.out << fmt::format("No fault was seeded, because these kernels do not pass as they are. "
                                   "`kernelpin {}` says why.\n  {}\n",
                                   options.kernels.empty() ? "check" : "verify",
                                   fmt::join(originals.notPassing, "\n  "));
        return ExitStatus::Findings;
    }
    settings.progress = progressLine(console, "mutating", options.quiet);
    const auto [trials, redrawn] =
        audit::runTrials(kernels, originals.results, kinds, options.count, options.seed, settings);

    Score total;
    std::map<audit::FaultKind, Score> byKind;
    std::map<std::string, std::size_t> byFinding;
    for (const Trial& trial : trials) {
        total.add(trial);
        byKind[trial.mutant.kind].add(trial);
        if (trial.isCaughtByVerification()) {
            ++byFinding[trial.finding];
        }
    }
    std::string text;
    Json report{{"format", reportFormat},
                {"seed", options.seed},
                {"kernels", kernels.size()},
                {"instructions", originals.instructions},
                {"instructions_run", originals.instructionsRun},
                {"redrawn", redrawn},
                {"total", total.json()},
                {"kinds", Json::object()},
                {"first_findings", byFinding},
                {"survivors", reportSurvivors(trials, kernels, options, text)}};
    text += fmt::format(rowFormat, "caught by", "seeded", "opcode digest", "code digest", "static checks",
                        "verification", "whole gate");
    for (const auto& [kind, score] : byKind) {
        text += rowOf(nameOf(kind), score);
        report["kinds"][std::string(nameOf(kind))] = score.json();
    }
    text += rowOf("all", total);
    text += fmt::format("{} faults survive verification and {} the whole gate. Verification runs {} of the {} "
                        "instructions in {} kernels.\n",
                        total.seeded - total.verification, total.seeded - total.gate,
                        percentage(originals.instructionsRun, originals.instructions), originals.instructions,
                        kernels.size());
    if (total.earlyUses != 0) {
        text += fmt::format("A launch shows {} lost waits and NOPs on a register. The static checks find {} of them.\n",
                            total.earlyUses, total.staticEarlyUses);
    }
    support::writeJson(options.json, report);

    const bool suffices = total.seeded != 0 && 100.0 * total.verification >= options.required * total.seeded;
    if (!options.quiet) {
        console.out << text;
    }
    if (!suffices) {
        console.out << fmt::format("Verification caught {}, which is below the required {}%.\n",
                                   percentage(total.verification, total.seeded), options.required);
    }
    return suffices ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
