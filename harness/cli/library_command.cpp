#include "harness/cli/library_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"
#include "library/inspect/inspect.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace {

using Json = nlohmann::ordered_json;
using library::CreateReport;
using library::SolutionReport;
using report::counted;
using support::InputError;

constexpr int libraryFormat = 1;

enum Verbosity { Faults, Summary, Outputs, Solutions };

std::vector<std::string> targetsOf(const std::vector<std::string>& lists) {
    std::vector<std::string> targets;
    bool takesAll = false;
    for (std::string list : lists) {
        std::ranges::replace_if(list, [](char letter) { return letter == '_' || letter == ',' || letter == ' '; }, ';');
        for (const std::string_view name : support::split(list, ';')) {
            if (name.find(':') != std::string_view::npos) {
                throw InputError(fmt::format(
                    "--architecture: leave the features out of '{}'; code objects are built for any setting of them",
                    name));
            }
            takesAll = takesAll || name == "all";
            if (!name.empty() && name != "all") {
                targets.emplace_back(corpus::targetNamed(name).name);
            }
        }
    }
    return takesAll ? std::vector<std::string>() : targets;
}

void checkCombination(const library::CreateOptions& options) {
    if (options.layout.isLazy && !options.layout.mergesFiles) {
        throw InputError(
            "--lazy-library-loading needs merged files: the runtime loads one code object with each sub-library");
    }
    if (!options.embeddingName.empty() && options.layout.separatesArchitectures) {
        throw InputError(
            "--embed-library needs one master library, so neither separate architectures nor lazy loading");
    }
    if (!std::ranges::all_of(options.embeddingName, [](unsigned char letter) {
            return std::isalnum(letter) != 0 || letter == '_' || letter == '-';
        })) {
        throw InputError(
            "--embed-library: the name becomes a file's and a namespace's, so it takes letters, digits, _ and -");
    }
}

library::CreateOptions createOptionsOf(const LibraryCreateOptions& options, const Console& console) {
    library::CreateOptions create = options.create;
    create.architectures = targetsOf(options.architectures);
    create.stage = options.stopsAtManifest  ? library::Stage::Names
                   : options.stopsAtSources ? library::Stage::Sources
                                            : library::Stage::Library;
    create.layout.format = library::formatNames.parse(options.format);
    create.layout.separatesArchitectures = create.layout.separatesArchitectures || create.layout.isLazy;
    create.codeObjectVersion = options.codeObjectVersion.ends_with('4') ? 4 : 5;
    create.jobs = std::max(options.threads, 0);
    create.progress = [&console, isQuiet = options.quiet || options.verbosity == Faults](std::string activity) {
        return progressLine(console, std::move(activity), isQuiet);
    };
    checkCombination(create);
    return create;
}

Json toJson(const CreateReport& report) {
    Json solutions = Json::array();
    for (const SolutionReport& each : report.solutions) {
        Json entry{
            {"file", each.file}, {"line", each.line}, {"solution", each.position}, {"status", toString(each.status)}};
        if (each.status == Status::Accepted) {
            entry["index"] = each.index;
            entry["kernel"] = each.kernelName;
        } else {
            entry["dropped_rows"] = each.droppedRows;
        }
        for (const solution::Diagnostic& diagnostic : each.diagnostics) {
            entry["diagnostics"].push_back({{"code", diagnostic.code}, {"message", diagnostic.message}});
        }
        solutions.push_back(std::move(entry));
    }
    return {{"format", libraryFormat},     {"written", !report.outputs.empty()},
            {"logic_files", report.files}, {"built", report.solutions.size() - report.dropped()},
            {"dropped", report.dropped()}, {"distinct_solutions", report.distinctSolutions},
            {"kernels", report.kernels},   {"collisions", report.collisions},
            {"warnings", report.warnings}, {"outputs", report.outputs},
            {"runtime", report.runtime},   {"solutions", std::move(solutions)}};
}

void printSolution(const SolutionReport& each, bool isDropped, std::ostream& out) {
    out << fmt::format("{}:{}: solution {} ", each.file, each.line, each.position);
    if (each.status == Status::Accepted) {
        out << fmt::format("has the index {} and the kernel {}\n", each.index, each.kernelName);
        return;
    }
    out << (isDropped ? fmt::format("is dropped, with {}:", counted(each.droppedRows, "table row"))
                      : "cannot be built:");
    for (const solution::Diagnostic& diagnostic : each.diagnostics) {
        out << fmt::format(" {} [{}]", diagnostic.message, diagnostic.code);
    }
    out << '\n';
}

std::string reasonForFailure(const CreateReport& report, bool keepsGoing) {
    if (!report.collisions.empty()) {
        return "a kernel's name must hold every parameter that changes its code";
    }
    if (report.dropped() == report.solutions.size()) {
        return "no solution gives a kernel";
    }
    return fmt::format("{} of {} cannot be built{}", report.dropped(), counted(report.solutions.size(), "solution"),
                       keepsGoing ? "" : "; --keep-going leaves those out");
}

std::string summaryOf(const CreateReport& report) {
    const std::size_t built = report.solutions.size() - report.dropped();
    return fmt::format(
        "library create: {} of {} ({}) from {}; {} dropped, {} merged; {}; {} for the runtime of {} listed in {}\n",
        built, counted(report.solutions.size(), "solution"), support::percentage(built, report.solutions.size()),
        counted(report.files, "logic file"), report.dropped(), built - report.distinctSolutions,
        counted(report.kernels, "kernel"), counted(report.outputs.size(), "file"), report.runtime,
        (report.folder / library::manifestName).string());
}

} // namespace

ExitStatus runLibraryCreate(const LibraryCreateOptions& options, const Console& console) {
    if (options.onlyVerifies) {
        return runLibraryVerify({options.create.output, options.quiet || options.verbosity == Faults, options.json},
                                console);
    }
    const CreateReport report = library::create(createOptionsOf(options, console));
    const int verbosity = options.quiet ? Faults : options.verbosity;
    const bool isWritten = !report.outputs.empty();
    for (const std::string& warning : report.warnings) {
        console.err << "warning: " << warning << '\n';
    }
    for (const SolutionReport& each : report.solutions) {
        if (each.status != Status::Accepted || verbosity >= Solutions) {
            printSolution(each, options.create.keepsGoing, console.out);
        }
    }
    for (const std::string& collision : report.collisions) {
        console.out << collision << '\n';
    }
    for (const auto& [file, hash] : report.outputs) {
        console.out << (verbosity >= Outputs ? (report.folder / file).string() + '\n' : "");
    }
    if (!isWritten) {
        console.out << fmt::format("library create: nothing was written: {}\n",
                                   reasonForFailure(report, options.create.keepsGoing));
    } else if (verbosity >= Summary) {
        console.out << summaryOf(report);
    }
    if (!options.json.empty()) {
        support::writeJson(options.json, toJson(report));
    }
    return isWritten ? ExitStatus::Success : ExitStatus::Findings;
}

ExitStatus runLibraryVerify(const LibraryVerifyOptions& options, const Console& console) {
    support::Progress reading = progressLine(console, "reading the library", options.quiet);
    const library::Inspection inspection = library::inspect(options.output);
    reading = nullptr;
    const library::ExactSizes& sizes = inspection.exactSizes;
    Json findings = Json::array();
    for (const library::Defect& defect : inspection.defects) {
        console.out << fmt::format("{} [{}]\n", defect.message, library::defectNames[defect.kind]);
        findings.push_back({{"code", library::defectNames[defect.kind]}, {"message", defect.message}});
    }
    std::vector<std::string> warnings = sizes.misses;
    if (inspection.withoutLimits != 0) {
        warnings.push_back(fmt::format("the predicates of {} admit sizes for which the kernel is wrong, such as a tile "
                                       "that spans 2 GiB. `library select` refuses those, but a runtime would not: "
                                       "build the library again",
                                       counted(inspection.withoutLimits, "solution")));
    }
    if (inspection.unsafe != 0) {
        warnings.push_back(
            fmt::format("a runtime would give a wrong D for {} with GlobalSplitU or Stream-K, and overrun the "
                        "workspace, since an earlier kernelpin built this library: build it again",
                        counted(inspection.unsafe, "solution")));
    }
    for (const std::string& warning : warnings) {
        console.err << "warning: " << warning << '\n';
    }
    if (!options.quiet) {
        console.out << fmt::format("library verify: {} in {} and {}; {} of {} select the solution that they name\n",
                                   counted(findings.size(), "finding"), counted(inspection.files, "file"),
                                   counted(inspection.solutions, "solution"), sizes.total - sizes.misses.size(),
                                   counted(sizes.total, "exact size"));
    }
    support::writeJson(options.json, {{"format", libraryFormat},
                                      {"files", inspection.files},
                                      {"solutions", inspection.solutions},
                                      {"exact_sizes", sizes.total},
                                      {"warnings", warnings},
                                      {"findings", findings}});
    return findings.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
