// The whole command line is declared here, because CLI11 is slow to compile. Each command is an options struct and a
// function in a file of its own.
#include "harness/cli/program.hpp"

#include "generator/solution/convention.hpp"
#include "harness/cli/accept_command.hpp"
#include "harness/cli/audit_names_command.hpp"
#include "harness/cli/check_command.hpp"
#include "harness/cli/corpus_command.hpp"
#include "harness/cli/coverage_command.hpp"
#include "harness/cli/describe_command.hpp"
#include "harness/cli/diff_command.hpp"
#include "harness/cli/gate_command.hpp"
#include "harness/cli/generate_command.hpp"
#include "harness/cli/help/completion.hpp"
#include "harness/cli/help/man_page.hpp"
#include "harness/cli/init_command.hpp"
#include "harness/cli/library_command.hpp"
#include "harness/cli/library_select_command.hpp"
#include "harness/cli/lint_command.hpp"
#include "harness/cli/merge_command.hpp"
#include "harness/cli/mutate_command.hpp"
#include "harness/cli/progress.hpp"
#include "harness/cli/verify_command.hpp"
#include "harness/lint/reference.hpp"
#include "harness/support/printable.hpp"
#include "library/hand_written/hand_written.hpp"

#include <CLI/CLI.hpp>
#include <map>

namespace kernelpin::cli {
namespace {

/// A command's part of the command line, and the options that parsing fills in.
template <typename Options>
struct Command {
    CLI::App& app;
    Options& options;

    /// Adds those of `-j`, `-q` and `--json` that the options have a field for.
    void addCommonOptions() {
        if constexpr (requires { options.jobs; }) {
            constexpr unsigned maxJobs = 1024;
            app.add_option("-j,--jobs", options.jobs, "Threads to use; by default, one for each core")
                ->check(CLI::Range(0U, maxJobs));
        }
        if constexpr (requires { options.quiet; }) {
            app.add_flag("-q,--quiet", options.quiet, "Print only what is wrong");
        }
        if constexpr (requires { options.json; }) {
            app.add_option("--json", options.json, "Also write the results to this file")->type_name("FILE");
        }
    }
};

struct Program {
    const Console& console;
    CLI::App app{"A pre-merge gate for AMD GPU code generation that needs no GPU.", "kernelpin"};
    ExitStatus status = ExitStatus::Success;

    template <typename Options>
    Command<Options> add(CLI::App& parent, const char* name, const char* description,
                         ExitStatus (*function)(const Options&, const Console&)) {
        const auto options = std::make_shared<Options>();
        Command<Options> command{*parent.add_subcommand(name, description), *options};
        command.app.callback([this, function, options] { status = function(*options, console); });
        command.addCommonOptions();
        return command;
    }
};

void addRuntimeOption(CLI::App& app, std::optional<config::Release>& runtime) {
    std::map<std::string, config::Release> releases;
    for (const solution::Convention& convention : solution::conventions()) {
        releases.emplace(convention.name, convention.release);
    }
    app.add_option_function<std::string>(
           "--runtime", [&runtime, releases](const std::string& name) { runtime = releases.at(name); },
           "The version of TensileLite's host that launches the kernels; by default, the file's")
        ->type_name("VERSION")
        ->check(CLI::IsMember(releases));
}

CLI::Option* addCustomKernelsOption(CLI::App& app, corpus::GenerateFunction& generate) {
    return app
        .add_option_function<std::string>(
            "--custom-kernels",
            [&generate](const std::string& folder) { generate = library::withHandWritten(folder, generate); },
            "The folder of the hand-written kernels that solutions name")
        ->type_name("DIR")
        ->check(CLI::ExistingDirectory.description(""));
}

void declareGenerate(Program& program) {
    auto [app, options] = program.add(program.app, "generate", "Write the kernels of one config", runGenerate);
    app.add_option("CONFIG", options.config, "A TensileLite config")->required();
    app.add_option("--arch", options.arch, "The target, such as gfx942")->required();
    app.add_option("-o,--output", options.output, "The folder for the kernels and candidates.jsonl")->required();
    app.add_option("--problem", options.problem, "Only this problem, from 0; 2.1 is one of its size groups");
    app.add_option("--sample", options.sample, "A seeded choice of this many candidates from each size group")
        ->check(CLI::Range(1, 1'000'000));
    addRuntimeOption(app, options.runtime);
    addCustomKernelsOption(app, options.generate);
}

void addLlvmOption(CLI::App& app, std::filesystem::path& folder) {
    app.add_option("--llvm", folder, "The folder of LLVM's programs; by default, Debian's LLVM 22")->type_name("DIR");
}

CLI::Option* addGeneratorOptions(CLI::App& app, std::string& command, unsigned& timeLimitSeconds) {
    CLI::Option* generator =
        app.add_option("--generator", command, "Run this on each config: 'COMMAND {config} {arch} {out}'")
            ->type_name("COMMAND");
    app.add_option("--time-limit", timeLimitSeconds, "For each run of --generator")
        ->type_name("SECONDS")
        ->check(CLI::PositiveNumber)
        ->capture_default_str()
        ->needs(generator);
    return generator;
}

void addGeneratorChoice(CLI::App& app, GeneratorChoice& choice) {
    addGeneratorOptions(app, choice.command, choice.timeLimitSeconds);
    addLlvmOption(app, choice.llvm);
}

void declareLint(Program& program) {
    auto [app, options] = program.add(program.app, "lint", "Check configs strictly", runLint);
    app.add_option("PATH", options.paths, "Configs, logic files, folders of them, and selections")->required();
    app.add_flag("--fix", options.fix, "Mend what is unambiguous, keeping comments and layout");
    app.add_flag("--skip-other-yaml", options.skipsOtherYaml,
                 "Pass over files that are neither configs nor logic files");
    addGeneratorChoice(app, options.generator);
    app.add_option("--arch", options.arch, "The target to ask --generator on")->needs("--generator");
}

void addCorpusChoice(CLI::App& app, CorpusChoice& choice, const char* corpusFlags) {
    app.add_option(corpusFlags, choice.corpus, "A folder of configs, or a selection")->capture_default_str();
    app.add_option("--arch", choice.arch, "Only this target");
    app.add_option("--sample", choice.sample, "A seeded choice of this many candidates from each case")
        ->check(CLI::Range(1, 1'000'000));
    addGeneratorChoice(app, choice.generator);
}

CLI::Option* addKeysOption(CLI::App& app, const char* flag, std::vector<std::string>& keys, const char* description) {
    return app.add_option(flag, keys, description)
        ->type_name("KEY,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->needs("--generator");
}

CLI::Option* addFlipOptions(CLI::App& app, std::optional<std::size_t>& bases, std::vector<std::string>& notFlipped) {
    app.add_option("--bases", bases, "How many base solutions to flip each parameter of")
        ->check(CLI::Range(1, 1'000'000));
    return addKeysOption(app, "--no-flip", notFlipped, "Do not flip these keys of --generator");
}

void declareAuditNames(Program& program) {
    auto [app, options] = program.add(program.app, "audit-names", "Show that names tell kernels apart", runAuditNames);
    addCorpusChoice(app, options.choice, "--corpus");
    addFlipOptions(app, options.bases, options.notFlipped);
    addKeysOption(app, "--flip", options.flipped, "Flip only these keys of --generator");
    app.add_option("--kernels", options.kernels, "Compare the names in this folder of kernels")
        ->excludes("--generator");
}

void addReportChoice(CLI::App& app, ReportChoice& choice) {
    app.add_option("--report", choice.path, "The coverage report that each run of --generator writes; it may use {out}")
        ->type_name("FILE")
        ->needs("--generator");
    app.add_option("--root", choice.root, "The top of the project, where that report is made")->needs("--report");
}

void declareCorpus(Program& program) {
    CLI::App& parent = *program.app.add_subcommand("corpus", "Study a folder of configs")->require_subcommand(1);
    auto gaps = program.add(parent, "gaps", "List what no case reaches", runGaps);
    addCorpusChoice(gaps.app, gaps.options.choice, "--corpus,FOLDER");
    addReportChoice(gaps.app, gaps.options.report);
    auto cover = program.add(parent, "cover", "Select the fewest cases that keep its line coverage", runCover);
    addCorpusChoice(cover.app, cover.options.choice, "--corpus,FOLDER");
    addReportChoice(cover.app, cover.options.report);
    cover.app.add_option("-o,--output", cover.options.output, "The selection to write")->capture_default_str();
}

void addFloorOptions(CLI::App& app, CoverageOptions& options) {
    app.add_option("--floors", options.floors, "The floors file")->capture_default_str();
    app.add_option("--report", options.report,
                   "coverage.py's or gcovr's JSON, Cobertura or lcov, in place of measuring");
    app.add_option("--root", options.root, "The top of the project, where that report was made")->capture_default_str();
    app.add_option("--reports", options.output, "The folder for HTML, Cobertura and JSON")->capture_default_str();
}

void addCoverageOptions(CLI::App& app, CoverageOptions& options) {
    addFloorOptions(app, options);
    app.add_option("--corpus", options.corpus, "The corpus to measure")->capture_default_str();
    app.add_option("--baselines", options.baselines, "The baselines that its cases must match")->capture_default_str();
}

void addBaseOption(CLI::App& app, CoverageOptions& options) {
    CLI::Option* base =
        app.add_option("--base", options.base, "The revision to compare floors with; by default, where HEAD left main");
    app.add_flag("--no-base", options.hasNoBase, "Compare the floors with no revision, as in a source archive")
        ->excludes(base);
}

void declareCoverage(Program& program) {
    CLI::App& parent = *program.app.add_subcommand("coverage", "Per-file floors of what the corpus covers");
    parent.require_subcommand(1);
    auto check = program.add(parent, "check", "Hold each file to its floor", runCoverageCheck);
    addCoverageOptions(check.app, check.options);
    addBaseOption(check.app, check.options);
    auto raise = program.add(parent, "raise", "Lift the floors to what is covered now", runCoverageRaise);
    addCoverageOptions(raise.app, raise.options);
    raise.app.add_flag("--total", raise.options.total, "Also keep a floor for all files together");
    raise.app.add_option("--tolerance", raise.options.tolerance, "Narrow the tolerance, or set that of new floors")
        ->type_name("POINTS");
    auto lower = program.add(parent, "lower", "Drop one floor to what is covered now", runCoverageLower);
    addCoverageOptions(lower.app, lower.options);
    lower.app.add_option("FILE", lower.options.file, "A source file, from the top of the project");
    lower.app.add_flag("--total", lower.options.total, "Lower the floor for all files together");
    lower.app.add_option("--tolerance", lower.options.tolerance, "Let coverage be this far below any floor")
        ->type_name("POINTS");
    lower.app.add_option("--reason", lower.options.reason, "Why; it is saved beside the floor")->required();
}

void declareParameters(Program& program) {
    program.app.add_subcommand("parameters", "Print the reference of every config key")->callback([&program] {
        program.console.out << lint::parameterReference();
    });
}

CLI::Option* addLaunchFileOption(CLI::App& app, std::filesystem::path& file) {
    return app.add_option("--launch-file", file, "How to run the kernels that it names")->type_name("FILE");
}

CLI::Option* addLogicOption(CLI::App& app, std::vector<std::filesystem::path>& paths) {
    return app
        .add_option("--logic", paths, "Logic files, or one, that describe TensileLite's kernels; may be repeated")
        ->type_name("DIR")
        ->allow_extra_args(false);
}

void declareDescribe(Program& program) {
    auto [app, options] = program.add(program.app, "describe", "Print a launch file to start from", runDescribe);
    app.add_option("PATH", options.paths, "Assembly, code objects, bundles and libraries, or folders of them")
        ->required();
    app.add_option("--kernel", options.kernel, "Only the kernels of this name or pattern")->type_name("NAME");
    app.add_option("--arch", options.arch, "The target of assembly that names none, and the one to take from a bundle");
    addLlvmOption(app, options.llvm);
}

void declareVerify(Program& program) {
    auto [app, options] = program.add(
        program.app, "verify", "Check every path of kernels, execute them, and compare their outputs", runVerify);
    app.add_option("PATH", options.paths, "Assembly, code objects, bundles and libraries, or folders of them")
        ->required();
    app.add_option("--arch", options.arch, "The target of assembly that names none, and the one to take from a bundle");
    app.add_option("--size", options.size, "Run this size instead of choosing sizes")->type_name("M,N,BATCH,K");
    app.add_flag("--edges", options.edgesOnly, "With --size, run only the workgroups of corner and edge tiles")
        ->needs("--size");
    app.add_option("--launch", options.launch, "Run only the launch that a finding names")->type_name("NAME");
    app.add_option("--kernel", options.kernel, "Run only this kernel of a file")->type_name("NAME");
    app.add_option("--as", options.describedAs,
                   "A TensileLite name that gives the problem and tile of kernels with no .kernelpin metadata")
        ->type_name("NAME");
    addLaunchFileOption(app, options.launchFile)->excludes("--size", "--as");
    addLogicOption(app, options.logicPaths);
    app.add_option("--outputs", options.outputs, "Write each launch's output buffers into this folder, as .npy")
        ->type_name("DIR")
        ->needs("--launch-file");
    app.add_flag("--all", options.showsAll, "Print every kernel and its findings, however many fail");
    app.add_flag("--list-not-run", options.listNotRun, "Print the instructions that no launch reached");
    app.add_flag("--static", options.isStaticOnly, "Run only the checks that need no launch")
        ->excludes("--size", "--launch", "--as", "--list-not-run", "--launch-file");
    app.add_flag("--no-cache", options.noCache, "Neither read nor write the cache of passes");
    addLlvmOption(app, options.llvm);
}

void declareMutate(Program& program) {
    constexpr std::size_t maxFaults = 1'000'000;
    auto [app, options] =
        program.add(program.app, "mutate", "Seed faults into kernels, and count those that are caught", runMutate);
    app.add_option("FILTER", options.filters, "Use only the cases whose ids match one of these");
    app.add_option("--corpus", options.corpus, "The folder of configs")->type_name("DIR")->capture_default_str();
    app.add_option("--kernels", options.kernels, "Seed the faults into the assembly of this folder")
        ->type_name("DIR")
        ->excludes("--corpus");
    addLaunchFileOption(app, options.launchFile)->needs("--kernels");
    addLogicOption(app, options.logicPaths)->needs("--kernels");
    app.add_option("--arch", options.arch, "Use only this target");
    app.add_option("--count", options.count, "Faults to seed")
        ->check(CLI::Range(std::size_t{1}, maxFaults))
        ->capture_default_str();
    app.add_option("--kind", options.kinds, "Seed only these kinds of fault, such as lose-clamp")
        ->type_name("KIND,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_option("--seed", options.seed, "Chooses the faults")->capture_default_str();
    app.add_option("--require", options.required,
                   "Fail if verification catches less; by default 98, or 95 with a launch file")
        ->type_name("PERCENT")
        ->check(CLI::Range(0.0, 100.0));
    app.add_option("--survivors", options.survivors, "Save the faulty kernels that pass verification here")
        ->type_name("DIR");
    addLlvmOption(app, options.llvm);
}

void addReportOptions(CLI::App& app, ReportOptions& options) {
    app.add_flag("--all", options.showsAll, "Print every change, not just a few of each group");
    app.add_option("--junit", options.junit, "Also write JUnit XML")->type_name("FILE");
    app.add_option("--markdown", options.markdown, "Also write a short summary for a pull request")->type_name("FILE");
    app.add_option("--html", options.html, "Also write one self-contained page")->type_name("FILE");
}

void addComparisonOptions(CLI::App& app, RunOptions& options) {
    app.add_option("FILTER", options.filters, "Use only the cases whose ids hold one of these; * and ? are wildcards");
    app.add_option("--baselines", options.baselines, "The folder of baselines")
        ->type_name("DIR")
        ->capture_default_str();
    app.add_option("--arch", options.arch, "Use only this target");
    app.add_option("--level", options.levelName, "opcodes compares only names, opcode sets and diagnostics")
        ->check(CLI::IsMember({"opcodes", "code"}))
        ->capture_default_str();
    addLaunchFileOption(app, options.launchFilePath);
    addLogicOption(app, options.logicPaths);
    addLlvmOption(app, options.llvm);
}

void addRunOptions(CLI::App& app, RunOptions& options) {
    addComparisonOptions(app, options);
    CLI::Option* corpus = app.add_option("--corpus", options.corpus, "The folder of configs, or a selection")
                              ->type_name("DIR")
                              ->capture_default_str();
    CLI::Option* sample =
        app.add_option("--sample", options.sample, "A seeded choice of this many candidates a case; 0 is all")
            ->check(CLI::Range(0, 1'000'000));
    CLI::Option* generator = addGeneratorOptions(app, options.generator, options.timeLimitSeconds);
    app.add_option("--kernels", options.kernels, "Pin the kernels of this folder, bundle or library")
        ->type_name("DIR")
        ->excludes(corpus, sample, generator);
    addCustomKernelsOption(app, options.generate)->excludes(generator, "--kernels");
    app.add_option("--shard", options.shardName, "Run the I-th of N parts, counting from 1")->type_name("I/N");
    app.add_flag("--allow-empty", options.allowsEmpty, "Let a case give no kernel");
    app.add_flag("--no-verify", options.skipsVerification, "Do not execute the kernels");
    app.add_flag("--no-cache", options.skipsCache, "Neither read nor write the cache of passes");
}

void declareCheck(Program& program) {
    auto [app, options] =
        program.add(program.app, "check", "Compare each case with its baseline, and verify its kernels", runCheck);
    addRunOptions(app, options);
    addReportOptions(app, options);
    app.add_option("--save", options.save, "Save this run's records and assembly in a new folder, for diff")
        ->type_name("DIR");
}

void declareAccept(Program& program) {
    auto [app, options] = program.add(program.app, "accept", "Rewrite the baselines of cases that changed", runAccept);
    addRunOptions(app, options);
    app.add_option("--reason", options.reason, "Why; it is saved with each case. Required unless it is a dry run");
    app.add_option("--only", options.only, "Take only the cases whose changes are all of these kinds, such as renamed")
        ->type_name("KIND,...")
        ->delimiter(',')
        ->allow_extra_args(false);
    app.add_flag("--allow-unverified", options.allowsUnverified, "Save a kernel that is checked less than it was");
    app.add_flag("--allow-findings", options.allowsFindings,
                 "Save the findings of another generator's kernels as known")
        ->excludes("--no-verify");
    app.add_flag("--dry-run", options.isDryRun, "Show what would be accepted, and write nothing");
    app.add_flag("--review", options.reviews, "Show each case and ask");
    app.add_flag("--with-assembly", options.keepsAssembly,
                 "Keep the instructions too, so that check can show a change");
}

void declareDiff(Program& program) {
    auto [app, options] = program.add(program.app, "diff", "Explain what differs between two sets of kernels", runDiff);
    app.add_option("OLD", options.before, "A git revision, a folder of baselines, or a folder or file of kernels")
        ->required();
    app.add_option("NEW", options.after, "Likewise")->required();
    addComparisonOptions(app, options);
    addReportOptions(app, options);
}

void declareMerge(Program& program) {
    auto [app, options] = program.add(program.app, "merge", "Join the results of check's shards", runMerge);
    app.add_option("FILE", options.files, "What each shard wrote with --json")->required();
    addReportOptions(app, options);
}

void declareGate(Program& program) {
    auto [app, options] = program.add(program.app, "gate", "Run lint, check, audit-names and coverage check", runGate);
    addRunOptions(app, options.check);
    addReportOptions(app, options.check);
    addFloorOptions(app, options.coverage);
    addBaseOption(app, options.coverage);
    addFlipOptions(app, options.bases, options.notFlipped)->needs("--bases");
    app.get_option("--bases")->excludes("--kernels");
    app.add_option("--skip", options.skipped, "Leave these steps out")
        ->check(CLI::IsMember({"lint", "check", "audit-names", "coverage"}))
        ->delimiter(',')
        ->allow_extra_args(false);
}

void declareInit(Program& program) {
    auto [app, options] = program.add(program.app, "init", "Start a corpus and its baselines in a folder", runInit);
    app.add_option("FOLDER", options.folder, "Where to put corpus/ and baselines/")->capture_default_str();
    addLlvmOption(app, options.llvm);
}

std::vector<std::string> choicesOf(const CLI::Option& option) {
    std::vector<std::string> choices;
    const std::string type = option.get_type_name();
    if (option.check_name("--arch") || option.check_name("--architecture")) {
        for (const auto rows : {target::allTargets(), target::siblingTargets()}) {
            for (const target::Target& row : rows) {
                choices.emplace_back(row.name);
            }
        }
    } else if (const std::size_t open = type.find('{'); open != std::string::npos) {
        choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    }
    return choices;
}

OptionDescription describe(const CLI::Option& option) {
    OptionDescription result{
        {}, "", option.get_description(), option.get_default_str(), choicesOf(option), option.get_required()};
    for (const std::string& name : option.get_snames()) {
        result.flags.push_back("-" + name);
    }
    for (const std::string& name : option.get_lnames()) {
        result.flags.push_back("--" + name);
    }
    if (result.flags.empty()) {
        result.valueName = option.get_name();
    } else if (option.get_items_expected_max() > 0) {
        result.valueName = option.get_type_name().substr(0, option.get_type_name().find(':'));
    }
    return result;
}

CommandDescription describe(const CLI::App& app) {
    CommandDescription command{app.get_name(), app.get_description()};
    for (const CLI::Option* option : app.get_options()) {
        command.options.push_back(describe(*option));
    }
    for (const CLI::App* each : app.get_subcommands([](const CLI::App* sub) { return !sub->get_group().empty(); })) {
        command.commands.push_back(describe(*each));
    }
    return command;
}

void declareMan(Program& program) {
    program.app.add_subcommand("man", "Print the man page, in roff")->callback([&program] {
        program.console.out << manPage(describe(program.app), KERNELPIN_VERSION);
    });
}

void declareLibraryCreate(Program& program, CLI::App& parent) {
    auto [app, options] = program.add(parent, "create", "Build a library from logic files", runLibraryCreate);
    library::CreateOptions& create = options.create;
    app.add_option("LOGIC_DIR", create.logic, "A folder with logic files in or below it, or one file")->required();
    app.add_option("OUT_DIR", create.output, "The library goes into its folder `library`")->required();
    app.add_option("RUNTIME", options.language, "The only language is HIP")->check(CLI::IsMember({"HIP"}));
    app.add_option("--architecture,--arch", options.architectures,
                   "Only these targets, as in 'gfx90a;gfx942'; by default, all")
        ->allow_extra_args(false);
    app.add_option("-j,--jobs", options.threads, "Threads to use; by default, one for each core")
        ->check(CLI::Range(-1, 1024));
    app.add_option("-v,--verbose", options.verbosity, "0 prints faults, 1 a summary, 2 each file, 3 each solution")
        ->check(CLI::Range(0, 3))
        ->capture_default_str();
    app.add_flag("--keep-going", create.keepsGoing, "Leave out the kernels that cannot be built, and report each");
    addRuntimeOption(app, create.runtime);
    addCustomKernelsOption(app, create.generate);
    app.add_option("--library-format", options.format, "Of the master library")
        ->check(CLI::IsMember({"msgpack", "yaml"}))
        ->capture_default_str();
    app.add_option("--code-object-version", options.codeObjectVersion, "The default is V5")
        ->check(CLI::IsMember({"default", "V4", "V5", "4", "5"}));
    app.add_flag("--merge-files,!--no-merge-files", create.layout.mergesFiles,
                 "A code object for each target (the default), or for each kernel");
    app.add_flag("--separate-architectures", create.layout.separatesArchitectures, "A master library for each target");
    app.add_flag("--lazy-library-loading", create.layout.isLazy, "That, and files of their own for each problem type");
    app.add_option("--version", create.version, "A version to record in the master library");
    CLI::Option* embedding =
        app.add_option("--embed-library", create.embeddingName, "Also write the library as NAME.cpp")
            ->type_name("NAME");
    app.add_option("--embed-library-key", create.embeddingKey, "The key that the runtime finds it under")
        ->needs(embedding);
    CLI::Option* index =
        app.add_flag("--write-master-solution-index", create.writesSolutionIndex, "Also list the solutions as CSV");
    CLI::Option* client = app.add_flag("--client-config", create.writesClientConfig,
                                       "Also write best-solution.ini for TensileLite's client");
    CLI::Option* manifest = app.add_flag("--generate-manifest-and-exit", options.stopsAtManifest,
                                         "Only list the files that a build would write");
    CLI::Option* sources = app.add_flag("--generate-sources-and-exit", options.stopsAtSources,
                                        "Only write each kernel's assembly, into OUT_DIR/assembly")
                               ->excludes(manifest, embedding, index, client);
    app.add_flag("--verify-manifest", options.onlyVerifies, "Build nothing, and do as `library verify`")
        ->excludes(manifest, sources);
    addLlvmOption(app, create.llvm);
}

void declareLibrarySelect(Program& program, CLI::App& parent) {
    auto [app, options] = program.add(parent, "select", "Show which solution a call gets, and why", runLibrarySelect);
    app.add_option("OUT_DIR", options.output, "A built library")->required();
    app.add_option("--arch,--architecture", options.arch, "The target; needed if the library has several");
    app.add_option("--compute-units", options.computeUnits,
                   "Of the device; by default, those of the target's usual one")
        ->check(CLI::Range(1, 1023));
    app.add_option("--type", options.type, "A problem type, such as Cijk_Alik_Bljk_BBS_BH_Bias")->type_name("NAME");
    app.add_option("--size", options.size, "The problem's size")->type_name("M,N,BATCH,K");
    app.add_option("--bench", options.bench, "A line of hipblaslt-bench, in quotes")
        ->type_name("LINE")
        ->allow_extra_args(false);
    app.add_flag("--run", options.runs,
                 "Execute the kernel from its code object, and compare it with a reference GEMM");
    app.add_flag("--all", options.showsAll, "Print everything that was passed over");
    addLlvmOption(app, options.llvm);
    app.allow_extras()->footer(
        "Any other arguments are read as those of hipblaslt-bench, such as --transA T --precision bf16_r.");
    app.parse_complete_callback([&command = app, &bench = options.bench] {
        std::ranges::copy(command.remaining(), std::back_inserter(bench));
    });
}

void declareLibrary(Program& program) {
    CLI::App& parent = *program.app.add_subcommand("library", "Build, check and query a kernel library");
    parent.require_subcommand(1);
    declareLibraryCreate(program, parent);
    auto verify =
        program.add(parent, "verify", "Hold a library to its manifest and its code objects", runLibraryVerify);
    verify.app.add_option("OUT_DIR", verify.options.output, "A built library")->required();
    declareLibrarySelect(program, parent);
}

ExitStatus dispatch(const std::vector<std::string>& arguments, const Console& console) {
    Program program{console};
    CLI::App& app = program.app;
    app.set_version_flag("--version", "kernelpin " KERNELPIN_VERSION);
    app.require_subcommand(1);
    declareInit(program);
    declareGate(program);
    declareCheck(program);
    declareAccept(program);
    declareDiff(program);
    declareMerge(program);
    declareGenerate(program);
    declareLint(program);
    declareAuditNames(program);
    declareCoverage(program);
    declareCorpus(program);
    declareParameters(program);
    declareVerify(program);
    declareDescribe(program);
    declareMutate(program);
    declareLibrary(program);
    declareMan(program);

    // The shells' scripts call this with a command line that is half typed, so it must not be parsed.
    if (!arguments.empty() && arguments.front() == "complete") {
        for (const std::string& word : completions(describe(app), std::span(arguments).subspan(1))) {
            console.out << word << '\n';
        }
        return ExitStatus::Success;
    }
    try {
        std::vector<std::string> words(arguments.rbegin(), arguments.rend());
        // CLI11 would leave `library select` at a "--", and what follows is for it.
        if (arguments.size() > 1 && arguments[0] == "library" && arguments[1] == "select") {
            std::erase(words, "--");
        }
        app.parse(std::move(words));
    } catch (const CLI::ParseError& error) {
        const CLI::App* named = app.get_subcommands().empty() ? &app : app.get_subcommands().front();
        if (error.get_exit_code() != 0 && named->get_require_subcommand_min() > named->get_subcommands().size()) {
            const std::vector<std::string> unknown = named->remaining();
            console.err << (unknown.empty() ? "" : "kernelpin: there is no command '" + unknown.front() + "'\n\n")
                        << app.help();
            return ExitStatus::BadInput;
        }
        return app.exit(error, console.out, console.err) == 0 ? ExitStatus::Success : ExitStatus::BadInput;
    } catch (const std::runtime_error& error) {
        console.err << "kernelpin: " << error.what() << '\n';
        return ExitStatus::BadInput;
    } catch (const std::bad_alloc&) {
        console.err << "kernelpin: out of memory\n";
        return ExitStatus::BadInput;
    }
    return program.status;
}

} // namespace

ExitStatus run(const std::vector<std::string>& arguments, const Console& console) {
    ProgressBar bar(console.err, console.out);
    ProgressBar::Bypass results(bar, console.out);
    ProgressBar::Bypass messages(bar, console.err);
    const std::jthread refresher = console.isTerminal ? bar.keepFresh() : std::jthread();
    // Whatever a command prints may hold names from other people's files. Only the progress bar steers the terminal.
    support::PrintableStream out(results);
    support::PrintableStream err(messages);
    err << std::unitbuf;
    const ExitStatus status = dispatch(arguments, {out, err, console.isTerminal, console.keyboard, console.programName,
                                                   console.isTerminal ? &bar : nullptr});
    if (!out.flush()) {
        console.err << "kernelpin: cannot write to standard output\n";
        return ExitStatus::BadInput;
    }
    return status;
}

} // namespace kernelpin::cli
