#include "harness/cli/verify_command.hpp"

#include "harness/cli/progress.hpp"
#include "harness/cli/verify_report.hpp"
#include "harness/launch_file/outputs.hpp"
#include "harness/launch_file/read.hpp"
#include "harness/logic_file/read.hpp"
#include "harness/support/error.hpp"
#include "harness/support/text.hpp"
#include "harness/verify/helper_files.hpp"
#include "harness/verify/verify.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/core.h>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

using run::KernelResult;
using run::Verdict;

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
        .logic = logic_file::read(options.logicPaths, options.jobs,
                                  progressLine(console, "reading logic files", options.quiet)),
        .keepsOutputs = !options.outputs.empty(),
    };
    std::vector<toolchain::SourceFile> files = toolchain::findSources(options.paths, options.arch);
    if (!std::ranges::all_of(files, verify::isHelperFile)) {
        std::erase_if(files, verify::isHelperFile);
    }
    support::Progress progress = progressLine(console, "verifying", options.quiet);
    std::vector<verify::SourceResult> results;
    launch_file::OutputWriter outputs(options.outputs);
    for (const std::span<const toolchain::SourceFile> part : toolchain::inParts(files)) {
        settings.progress = support::partOf(progress, results.size(), part.size(), files.size());
        std::ranges::move(verifyFiles(part, settings), std::back_inserter(results));
    }
    progress = settings.progress = nullptr;

    VerifyReport report(options, settings);
    run::EntryUse entries(settings.launchFile.get());
    for (std::size_t index = 0; index < files.size(); ++index) {
        const fs::path& file = files[index].path;
        for (const KernelResult& result : results[index].kernels) {
            report.add(file, result);
            entries.add(result.kernel, {file.string(), files[index].id});
            if (settings.keepsOutputs) {
                outputs.write(result, files.size() > 1 ? files[index].id : "");
            }
        }
    }
    outputs.publish();
    report.print(console);
    // One launch file may serve more kernels than a run is given.
    if (const std::vector<std::string> unused = entries.unused();
        !unused.empty() && !options.quiet && options.kernel.empty() && report.count(Verdict::Unreadable) == 0) {
        console.err << fmt::format("{}{}\n", unused.front(),
                                   unused.size() > 1 ? fmt::format(", nor do {} more entries", unused.size() - 1) : "");
    }
    report.save(options.json);
    if (!options.quiet) {
        console.out << report.headline();
    }
    if (report.count(Verdict::Unreadable) != 0) {
        return ExitStatus::BadInput;
    }
    return report.count(Verdict::Failed) + report.count(Verdict::NotExecuted) == 0 ? ExitStatus::Success
                                                                                   : ExitStatus::Findings;
}

} // namespace kernelpin::cli
