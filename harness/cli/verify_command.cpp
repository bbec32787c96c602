#include "harness/cli/verify_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/launch_file/outputs.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/run/pin_json.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"
#include "harness/verify/verify.hpp"

#include <charconv>
#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;
using run::KernelResult;
using run::Verdict;

constexpr int reportFormat = 1;

gemm::Size parseSize(std::string_view text) {
    const auto parts = support::split(text, ',');
    std::array<std::uint32_t, 4> numbers{};
    for (std::size_t index = 0; index < numbers.size(); ++index) {
        const std::string_view part = parts.size() == numbers.size() ? support::trimmed(parts[index]) : "";
        const auto [end, error] = std::from_chars(part.data(), part.data() + part.size(), numbers[index]);
        if (error != std::errc() || end != part.data() + part.size()) {
            throw support::InputError(fmt::format("--size: '{}' is not four whole numbers M,N,BATCH,K", text));
        }
    }
    return {.m = numbers[0], .n = numbers[1], .batch = numbers[2], .k = numbers[3]};
}

/// A file that cannot be read fails only itself, like one that does not assemble.
std::vector<verify::SourceResult> verifyFiles(std::span<const toolchain::SourceFile> files,
                                              const verify::Options& options) {
    std::vector<verify::SourceResult> results(files.size());
    std::vector<toolchain::Source> sources;
    std::vector<std::size_t> positions;
    for (std::size_t index = 0; index < files.size(); ++index) {
        try {
            sources.push_back(toolchain::readSource(files[index]));
            positions.push_back(index);
        } catch (const support::InputError& error) {
            results[index].kernels = {{.verdict = Verdict::Unreadable, .reason = error.what()}};
        }
    }
    auto verified = verify::verifySources(sources, options);
    for (std::size_t index = 0; index < verified.size(); ++index) {
        results[positions[index]] = std::move(verified[index]);
    }
    return results;
}

Json toJson(const run::Blame& instruction) {
    return {{"address", instruction.address},
            {"line", instruction.line != 0 ? Json(instruction.line) : Json()},
            {"text", instruction.text},
            {"source", instruction.origin.empty() ? Json() : Json(instruction.origin)}};
}

Json toJson(const run::Turn& turn) {
    Json entry = toJson(turn.jump);
    entry["taken"] = turn.isTaken;
    return entry;
}

template <class Item>
Json toJson(const std::vector<Item>& items) {
    Json list = Json::array();
    for (const Item& item : items) {
        list.push_back(toJson(item));
    }
    return list;
}

Json toJson(const fs::path& file, const KernelResult& result, const verify::Options& options) {
    const auto orNull = [](const auto& value) { return value ? Json(*value) : Json(); };
    Json findings = Json::array();
    for (const run::Finding& finding : result.findings) {
        findings.push_back({{"kind", finding.kind},
                            {"message", finding.message},
                            {"instructions", toJson(finding.instructions)},
                            {"static", finding.isStatic},
                            {"path", toJson(finding.path)},
                            {"workgroup", orNull(finding.workgroup)},
                            {"wave", orNull(finding.wave)},
                            {"lane", orNull(finding.lane)},
                            {"count", finding.count},
                            {"launch", finding.launch},
                            {"inputs", finding.inputs},
                            {"command", verify::reproduceCommand(file, result, finding, options)}});
    }
    Json entry{{"file", file.string()},
               {"kernel", result.kernel},
               {"target", result.target},
               {"verdict", nameOf(result.verdict)},
               {"reason", result.reason},
               {"notes", result.notes},
               {"cached", result.cached},
               {"launches", result.launches},
               {"instructions", result.instructions},
               {"instructions_run", result.instructionsRun},
               {"undecoded_words", result.undecodedWords},
               {"findings", std::move(findings)}};
    if (!result.pins.empty()) {
        entry["pins"] = run::toJson(result.pins);
    }
    if (options.listNotRun) {
        entry["not_run"] = toJson(result.notRun);
    }
    return entry;
}

struct Totals {
    std::size_t passed = 0;
    std::size_t cached = 0;
    std::size_t failed = 0;
    std::size_t notExecuted = 0;
    std::size_t unreadable = 0;
    std::size_t instructions = 0;
    std::size_t instructionsRun = 0;
    std::size_t undecodedWords = 0;

    void add(const KernelResult& result) {
        switch (result.verdict) {
        case Verdict::Passed: ++passed; break;
        case Verdict::Failed: ++failed; break;
        case Verdict::NotExecuted: ++notExecuted; break;
        case Verdict::Unreadable: ++unreadable; break;
        }
        cached += result.cached ? 1 : 0;
        instructions += result.instructions;
        instructionsRun += result.instructionsRun;
        undecodedWords += result.undecodedWords;
    }
};

std::string passLine(const fs::path& file, const KernelResult& result, bool isStaticOnly) {
    const std::string extent =
        isStaticOnly ? fmt::format("no static finding in {} instructions", result.instructions)
                     : fmt::format("{} of {} instructions ran in {} launch{}",
                                   support::percentage(result.instructionsRun, result.instructions),
                                   result.instructions, result.launches, result.launches == 1 ? "" : "es");
    return fmt::format("{}{}: passed on {}; {}{}\n", file.string(),
                       result.sharesSource ? fmt::format(" ({})", result.kernel) : "", result.target, extent,
                       result.cached ? " (cached)" : "");
}

void print(const fs::path& file, const KernelResult& result, const verify::Options& settings, bool isQuiet,
           const Console& console) {
    if (result.verdict == Verdict::Passed && !isQuiet) {
        console.out << passLine(file, result, settings.isStaticOnly);
    }
    if (result.verdict != Verdict::Passed || !isQuiet) {
        (result.verdict == Verdict::Unreadable ? console.err : console.out) << verify::describe(file, result, settings);
    }
    for (const run::Blame& instruction : result.notRun) {
        console.out << "  not run: " << verify::describe(file, instruction) << '\n';
    }
}

std::string headline(const Totals& totals, bool isStaticOnly) {
    std::string text = fmt::format("{} passed ({} cached), {} failed, {} {}, {} unreadable; ", totals.passed,
                                   totals.cached, totals.failed, totals.notExecuted,
                                   isStaticOnly ? "not fully checked" : "not executed", totals.unreadable);
    text += isStaticOnly ? "static checks only"
                         : support::percentage(totals.instructionsRun, totals.instructions) + " of instructions ran";
    if (totals.undecodedWords != 0) {
        text += fmt::format("; {} word{} could not be decoded", totals.undecodedWords,
                            totals.undecodedWords == 1 ? "" : "s");
    }
    return text + '\n';
}

} // namespace

ExitStatus runVerify(const VerifyOptions& options, const Console& console) {
    verify::Options settings{
        .llvm = options.llvm,
        .cache = options.noCache ? fs::path() : verify::defaultCacheFolder(),
        .jobs = options.jobs,
        .size = options.size ? std::optional(parseSize(*options.size)) : std::nullopt,
        .launch = options.launch,
        .kernel = options.kernel,
        .describedAs = options.describedAs,
        .listNotRun = options.listNotRun,
        .edgesOnly = options.edgesOnly,
        .isStaticOnly = options.isStaticOnly,
        .target = options.arch,
        .launchFile = launch_file::read(options.launchFile),
        .keepsOutputs = !options.outputs.empty(),
    };
    const std::vector<toolchain::SourceFile> files = toolchain::findSources(options.paths, options.arch);
    const auto progress = progressLine(console, "verifying", options.quiet);
    std::vector<verify::SourceResult> results;
    launch_file::OutputWriter outputs(options.outputs);
    for (const std::span<const toolchain::SourceFile> part : toolchain::inParts(files)) {
        if (progress) {
            settings.progress = [&, before = results.size()](std::size_t done, std::size_t /*total*/) {
                progress(before + done, files.size());
            };
        }
        std::ranges::move(verifyFiles(part, settings), std::back_inserter(results));
    }

    Totals totals;
    Json kernels = Json::array();
    run::EntryUse entries(settings.launchFile.get());
    for (std::size_t index = 0; index < files.size(); ++index) {
        const fs::path& file = files[index].path;
        for (const KernelResult& result : results[index].kernels) {
            totals.add(result);
            kernels.push_back(toJson(file, result, settings));
            entries.add(result.kernel, {file.string(), files[index].id});
            print(file, result, settings, options.quiet, console);
            if (settings.keepsOutputs) {
                outputs.write(result, files.size() > 1 ? files[index].id : "");
            }
        }
    }
    // One launch file may serve more kernels than a run is given.
    if (const std::vector<std::string> unused = entries.unused();
        !unused.empty() && !options.quiet && options.kernel.empty() && totals.unreadable == 0) {
        console.err << fmt::format("{}{}\n", unused.front(),
                                   unused.size() > 1 ? fmt::format(", nor do {} more entries", unused.size() - 1) : "");
    }
    support::writeJson(options.json, {{"format", reportFormat},
                                      {"static", options.isStaticOnly},
                                      {"passed", totals.passed},
                                      {"failed", totals.failed},
                                      {"not_executed", totals.notExecuted},
                                      {"unreadable", totals.unreadable},
                                      {"kernels", std::move(kernels)}});
    if (!options.quiet) {
        console.out << headline(totals, options.isStaticOnly);
    }
    if (totals.unreadable != 0) {
        return ExitStatus::BadInput;
    }
    return totals.failed + totals.notExecuted == 0 ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
