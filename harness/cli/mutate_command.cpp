#include "harness/cli/mutate_command.hpp"

#include "harness/audit/mutation_trial.hpp"
#include "harness/audit/survivor_files.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/logic_file/read.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/json.hpp"
#include "harness/support/process.hpp"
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

constexpr int mutateFormat = 1;
constexpr double requiredOfGemms = 98;
constexpr double requiredWithLaunchFile = 95;

/// The distinct kernels of the chosen cases, each named by its first case and its own name.
std::vector<toolchain::Source> corpusKernels(const MutateOptions& options, const Console& console) {
    corpus::Corpus corpus = corpus::loadCorpus(options.corpus, options.jobs, options.arch);
    const target::Target* const only = options.arch.empty() ? nullptr : &corpus::targetNamed(options.arch);
    std::erase_if(corpus.cases, [&](const corpus::Case& one) {
        return (only != nullptr && one.target != only) || !corpus::matchesFilters(one.id(), options.filters) ||
               one.expectsFailure();
    });
    for (const std::string& warning : corpus.warnings) {
        const auto isAbout = [&](const corpus::Case& one) {
            return warning.starts_with((options.corpus / one.file).string());
        };
        if (options.filters.empty() || std::ranges::any_of(corpus.cases, isAbout)) {
            console.err << warning << '\n';
        }
    }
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

/// A filter may name a file, or one of its kernels as "FILE:KERNEL".
std::vector<audit::Subject> chosenSubjects(std::span<const toolchain::Source> sources, std::size_t source,
                                           const MutateOptions& options) {
    std::vector<audit::Subject> subjects = audit::subjectsOf(sources, source, options.arch);
    const std::string& id = sources[source].id;
    if (!options.kernels.empty() && !corpus::matchesFilters(id, options.filters)) {
        std::erase_if(subjects, [&](const audit::Subject& subject) {
            return !subject.routine || !subject.routine->isKernel ||
                   !corpus::matchesFilters(id + ':' + run::sourceNameOf(std::string(subject.routine->name)),
                                           options.filters);
        });
    }
    return subjects;
}

/// Faults are seeded into text, so a code object counts only if its assembly lies beside it.
std::vector<toolchain::Source> folderKernels(const MutateOptions& options, const Console& console) {
    const std::vector<toolchain::SourceFile> files = toolchain::findSources({&options.kernels, 1}, options.arch);
    std::vector<toolchain::Source> kernels;
    std::set<std::filesystem::path> stemsOfAssembly;
    std::vector<std::filesystem::path> stemsOfCodeObjects;
    for (const toolchain::SourceFile& file : files) {
        const std::filesystem::path stem = std::filesystem::path(file.path).replace_extension();
        toolchain::Source source;
        if (!file.member) {
            source = file.assembly.empty() ? toolchain::readSource(file) : toolchain::readSource(file.assembly);
        }
        source.id = file.id;
        if (file.member || source.isCodeObject()) {
            if (corpus::matchesFilters(file.id, options.filters)) {
                stemsOfCodeObjects.push_back(stem);
            }
            continue;
        }
        stemsOfAssembly.insert(stem);
        const std::string_view target = audit::declaredTargetOf(source.content);
        const bool suitsArch = options.arch.empty() || target.empty() || isa::runsOn(target, options.arch);
        if (suitsArch && !chosenSubjects({&source, 1}, 0, options).empty()) {
            kernels.push_back(std::move(source));
        }
    }
    if (kernels.empty()) {
        throw support::InputError(fmt::format("{}: has no assembly{}{} to seed faults into", options.kernels.string(),
                                              options.arch.empty() ? "" : " for " + options.arch,
                                              options.filters.empty() ? "" : " that the filters choose"));
    }
    std::erase_if(stemsOfCodeObjects,
                  [&](const std::filesystem::path& stem) { return stemsOfAssembly.contains(stem); });
    if (const std::size_t count = stemsOfCodeObjects.size(); count != 0) {
        console.err << fmt::format("{}: faults go only into assembly, not into its {} code object{}\n",
                                   options.kernels.string(), count, count == 1 ? "" : "s");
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

/// The chosen kernels as they are.
struct Census {
    std::size_t kernels = 0;
    std::size_t instructions = 0;
    std::size_t instructionsRun = 0;
    std::size_t withFindings = 0;
    std::vector<std::string> leftOut;
    std::string firstError; ///< Of a source that cannot be read.
};

/// Removes the subjects that can show no fault. Our own kernels must pass, and another's must be executed.
Census takeCensus(std::span<const toolchain::Source> sources, std::span<const audit::Original> originals,
                  bool allowsFindings, std::vector<audit::Subject>& subjects) {
    // No name stands for all kernels of the source.
    using Choice = std::pair<std::size_t, std::string_view>;
    const auto choiceOf = [](const audit::Subject& subject) {
        return Choice(subject.source, subject.routine && subject.routine->isKernel ? subject.routine->name : "");
    };
    std::set<Choice> chosen;
    std::ranges::transform(subjects, std::inserter(chosen, chosen.end()), choiceOf);
    std::set<Choice> usable;
    Census census;
    for (std::size_t source = 0; source < sources.size(); ++source) {
        for (const run::KernelResult& result : originals[source].result.kernels) {
            const bool isUnreadable = result.verdict == run::Verdict::Unreadable;
            if (!isUnreadable && !chosen.contains({source, ""}) && !chosen.contains({source, result.kernel})) {
                continue;
            }
            if (!result.wasExecuted() || (!allowsFindings && !result.findings.empty())) {
                census.leftOut.push_back(sources[source].name +
                                         (result.sharesSource ? ':' + run::sourceNameOf(result.kernel) : ""));
                census.firstError = isUnreadable && census.firstError.empty() ? result.reason : census.firstError;
                continue;
            }
            usable.insert({{source, ""}, {source, result.kernel}});
            ++census.kernels;
            census.withFindings += result.findings.empty() ? 0 : 1;
            census.instructions += result.instructions;
            census.instructionsRun += result.instructionsRun;
        }
    }
    std::erase_if(subjects, [&](const audit::Subject& subject) { return !usable.contains(choiceOf(subject)); });
    return census;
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

/// What would catch a survivor: another path, a tighter tolerance, or other values.
std::string_view clueTo(const Trial& trial) {
    if (!trial.hasRun) {
        return "no launch reaches the line";
    }
    if (!trial.changesOutputs) {
        return "the line runs";
    }
    return *trial.changesOutputs ? "the line runs, and an output changes within its tolerance"
                                 : "the line runs, and the outputs keep their bits";
}

/// Lists the faults that verification passed, and saves them if asked to.
Json reportSurvivors(std::span<const Trial> trials, const audit::Originals& originals, const MutateOptions& options,
                     const verify::Options& settings, std::string& text) {
    Json survivors = Json::array();
    std::map<std::string_view, std::size_t> byClue;
    for (std::size_t index = 0; index < trials.size(); ++index) {
        const Trial& trial = trials[index];
        if (trial.isCaughtByVerification()) {
            continue;
        }
        const audit::Mutant& mutant = trial.mutant;
        const auto& [number, routine] = originals.subjects[trial.subject];
        const toolchain::Source& source = originals.sources[number];
        const audit::Original& original = originals.studied[number];
        const std::size_t line = original.sourceLineOf(mutant.line);
        const bool sharesSource = routine && (!routine->isKernel || original.result.kernels.size() > 1);
        const std::string kernel =
            source.name + (sharesSource ? ':' + run::sourceNameOf(std::string(routine->name)) : "");
        text += fmt::format("survivor {} ({}{}) in {}\n  line {}: {}  ->  {}\n  {}\n", index, nameOf(mutant.kind),
                            trial.isCaughtByGate() ? "" : ", also of the whole gate", kernel, line, mutant.before,
                            mutant.after.empty() ? "(nothing)" : onOneLine(mutant.after), clueTo(trial));
        ++byClue[clueTo(trial)];
        Json file;
        if (!options.survivors.empty()) {
            const std::filesystem::path path =
                audit::saveSurvivor(options.survivors / fmt::format("survivor-{}", index), mutant.assembly, source,
                                    settings.launchFile.get());
            file = path.string();
            const run::KernelResult result{.kernel =
                                               sharesSource && routine->isKernel ? std::string(routine->name) : "",
                                           .sharesSource = sharesSource};
            text += fmt::format(
                "  again: {}{}\n", verify::reproduceCommand(path, result, {}, settings),
                settings.launchFile ? " --launch-file " + support::shellWord(options.launchFile.string()) : "");
        }
        survivors.push_back({{"index", index},
                             {"kind", nameOf(mutant.kind)},
                             {"kernel", kernel},
                             {"line", line},
                             {"before", mutant.before},
                             {"after", mutant.after},
                             {"line_runs", trial.hasRun},
                             {"outputs_change", trial.changesOutputs ? Json(*trial.changesOutputs) : Json()},
                             {"caught_by_gate", trial.isCaughtByGate()},
                             {"file", file}});
    }
    for (const auto& [clue, count] : byClue) {
        text += fmt::format("For {} of the survivors, {}.\n", count, clue);
    }
    return survivors;
}

} // namespace

ExitStatus runMutate(const MutateOptions& options, const Console& console) {
    const std::vector<audit::FaultKind> kinds = chosenKinds(options.kinds);
    std::vector<toolchain::Source> kernels =
        options.kernels.empty() ? corpusKernels(options, console) : folderKernels(options, console);
    verify::Options settings{.llvm = options.llvm,
                             .cache = verify::defaultCacheFolder(),
                             .jobs = options.jobs,
                             .target = options.kernels.empty() ? "" : options.arch,
                             .launchFile = launch_file::read(options.launchFile),
                             .logic = logic_file::read(options.logicPaths, options.jobs,
                                                       progressLine(console, "reading logic files", options.quiet)),
                             .progress = progressLine(console, "verifying", options.quiet)};
    const std::vector<audit::Original> studied = audit::studyOriginals(kernels, settings);
    std::vector<audit::Subject> subjects;
    for (std::size_t source = 0; source < kernels.size(); ++source) {
        std::ranges::move(chosenSubjects(kernels, source, options), std::back_inserter(subjects));
    }
    for (audit::Subject& subject : subjects) {
        if (subject.routine) {
            const std::vector<run::KernelResult>& results = studied[subject.source].result.kernels;
            subject.routine->isGemm = results.size() == 1 && results.front().pins.empty();
        }
    }
    const bool isForeign = !options.kernels.empty();
    const Census census = takeCensus(kernels, studied, isForeign, subjects);
    if (!census.leftOut.empty() && (subjects.empty() || !isForeign)) {
        if (!census.firstError.empty()) {
            throw support::InputError(census.firstError);
        }
        console.out << fmt::format("No fault was seeded, because these kernels {}. `kernelpin {}` says why.\n  {}\n",
                                   isForeign ? "are not executed" : "do not pass as they are",
                                   isForeign ? "verify" : "check", fmt::join(census.leftOut, "\n  "));
        return ExitStatus::Findings;
    }
    if (!census.leftOut.empty()) {
        console.err << fmt::format("Left out, since they are not executed. `kernelpin verify` says why.\n  {}\n",
                                   fmt::join(census.leftOut, "\n  "));
    }
    const audit::Originals originals{kernels, studied, subjects};
    settings.progress = progressLine(console, "mutating", options.quiet);
    const auto [trials, redrawn] = audit::runTrials(originals, kinds, options.count, options.seed, settings);

    Score total;
    std::map<audit::FaultKind, Score> byKind;
    std::map<std::string, std::size_t> byFinding;
    std::set<std::tuple<std::size_t, std::size_t, std::string_view>> distinct;
    for (const Trial& trial : trials) {
        distinct.emplace(trial.subject, trial.mutant.line, trial.mutant.after);
        total.add(trial);
        byKind[trial.mutant.kind].add(trial);
        if (trial.isCaughtByVerification()) {
            ++byFinding[trial.finding];
        }
    }
    std::string text;
    Json json{{"format", mutateFormat},
              {"seed", options.seed},
              {"kernels", census.kernels},
              {"kernels_with_findings", census.withFindings},
              {"left_out", census.leftOut},
              {"instructions", census.instructions},
              {"instructions_run", census.instructionsRun},
              {"redrawn", redrawn},
              {"distinct", distinct.size()},
              {"total", total.json()},
              {"kinds", Json::object()},
              {"first_findings", byFinding},
              {"survivors", reportSurvivors(trials, originals, options, settings, text)}};
    text += fmt::format(rowFormat, "caught by", "seeded", "opcode digest", "code digest", "static checks",
                        "verification", "whole gate");
    for (const auto& [kind, score] : byKind) {
        text += rowOf(nameOf(kind), score);
        json["kinds"][std::string(nameOf(kind))] = score.json();
    }
    text += rowOf("all", total);
    text += fmt::format("Survivors: {} of verification, and {} of the whole gate. Verification runs {} of the {} "
                        "instructions in {}.\n",
                        total.seeded - total.verification, total.seeded - total.gate,
                        percentage(census.instructionsRun, census.instructions), census.instructions,
                        report::counted(census.kernels, "kernel"));
    if (census.withFindings != 0) {
        text += fmt::format("{} of the kernels have findings as they are. Only a new one counts there.\n",
                            census.withFindings);
    }
    if (!census.leftOut.empty()) {
        text += fmt::format("Left out: {} more, which are not executed.\n", census.leftOut.size());
    }
    if (distinct.size() != total.seeded) {
        text += fmt::format("{} of the faults are distinct. A kind with few places repeats them.\n", distinct.size());
    }
    std::vector<std::string_view> unseeded;
    for (const audit::FaultKind kind : kinds) {
        if (!byKind.contains(kind)) {
            unseeded.push_back(nameOf(kind));
        }
    }
    if (!unseeded.empty()) {
        text += fmt::format("Not seeded: {}.\n", fmt::join(unseeded, ", "));
    }
    if (total.earlyUses != 0) {
        text += fmt::format("A launch shows {} lost waits and NOPs on a register. The static checks find {} of them.\n",
                            total.earlyUses, total.staticEarlyUses);
    }
    support::writeJson(options.json, json);

    const double required = options.required.value_or(settings.launchFile ? requiredWithLaunchFile : requiredOfGemms);
    const bool suffices = total.seeded != 0 && 100.0 * total.verification >= required * total.seeded;
    if (!options.quiet) {
        console.out << text;
    }
    if (!suffices) {
        console.out << fmt::format("Verification caught {}, which is below the required {}%.\n",
                                   percentage(total.verification, total.seeded), required);
    }
    return suffices ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
