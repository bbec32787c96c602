#include "harness/coverage/probe.hpp"

#include "harness/corpus/selection.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/parallel.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>
#include <thread>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

const fs::path sourceFolder = KERNELPIN_SOURCE_DIR;
const fs::path buildFolder = KERNELPIN_BINARY_DIR;

std::string run(const std::vector<std::string>& command, const fs::path& folder = {}) {
    support::ProcessResult result = support::runProcess(command, {folder, std::chrono::hours(1)});
    if (!result.succeeded()) {
        throw support::InputError(fmt::format("cannot measure coverage: {} ended with status {}\n{}{}", command.front(),
                                              result.exitCode, result.out, result.err));
    }
    return std::move(result.out);
}

/// The probe has one thread, because shared counters would race. Processes merge their counters under a file lock.
void runProbe(std::span<const corpus::Case> cases, const fs::path& counters, std::size_t part) {
    const fs::path selection = counters / fmt::format("selection-{}.json", part);
    corpus::writeSelection(selection, cases);
    run({"env", "GCOV_PREFIX=" + counters.string(), "GCOV_PREFIX_STRIP=0", buildFolder / "kernelpin-probe", selection});
}

} // namespace

std::string_view compilerName() {
    return KERNELPIN_COMPILER;
}

Probe::Probe() {
    if (!compilerName().starts_with("GNU") || !fs::exists(buildFolder / "CMakeCache.txt")) {
        throw support::InputError(
            fmt::format("to measure coverage, kernelpin needs its build folder, made with GCC; it "
                        "was built in {} by {}",
                        buildFolder.string(), compilerName()));
    }
    run({"cmake", "--build", buildFolder, "--target", "kernelpin-probe"});
    // The build lists its objects, so notes that a deleted source file left behind do not count.
    const std::string objects = support::readFile(buildFolder / "probe-objects.txt");
    for (const std::string_view object : support::linesOf(objects)) {
        notes_.push_back(fs::path(object).replace_extension(".gcno").lexically_normal());
    }
}

std::vector<std::string> Probe::linkNotes(const fs::path& counters) const {
    std::vector<std::string> links;
    for (const fs::path& notes : notes_) {
        const fs::path link = counters / fs::canonical(notes).relative_path();
        fs::create_directories(link.parent_path());
        fs::create_symlink(notes, link);
        links.push_back(link);
    }
    return links;
}

fs::path Probe::writeReports(std::span<const corpus::Case> cases, const fs::path& folder, unsigned jobs) const {
    const fs::path reports = fs::absolute(folder);
    fs::path report = reports / "coverage.json";
    fs::create_directories(reports / "html");
    fs::remove(report);

    const support::TemporaryFolder counters;
    linkNotes(counters.path());
    const std::size_t parts = jobs != 0 ? jobs : std::max(std::thread::hardware_concurrency(), 1U);
    support::parallelFor(std::min(parts, cases.size()), jobs, [&](std::size_t part) {
        std::vector<corpus::Case> share;
        for (std::size_t index = part; index < cases.size(); index += parts) {
            share.push_back(cases[index]);
        }
        runProbe(share, counters.path(), part);
    });
    run({"gcovr", "--config", sourceFolder / "coverage/gcovr.cfg", "--root", sourceFolder, "--gcov-executable",
         KERNELPIN_GCOV, "--object-directory", counters.path(), "--json", report, "--xml", reports / "cobertura.xml",
         "--html-details", reports / "html/index.html", counters.path()},
        counters.path());
    return report;
}

std::set<SourceLine> Probe::linesOf(const corpus::Case& one) const {
    const support::TemporaryFolder counters;
    std::vector<std::string> command = linkNotes(counters.path());
    runProbe({&one, 1}, counters.path(), 0);
    command.insert(command.begin(), {KERNELPIN_GCOV, "--json-format", "--stdout"});
    const std::string output = run(command, counters.path());

    std::set<SourceLine> lines;
    for (const std::string_view unit : support::linesOf(output)) {
        const auto parsed = nlohmann::ordered_json::parse(unit);
        for (const auto& file : parsed.at("files")) {
            const std::string name = fs::path(file.at("file").get<std::string>()).lexically_relative(sourceFolder);
            for (const auto& line : file.at("lines")) {
                if (name.starts_with("generator/") && line.at("count") > 0) {
                    lines.emplace(name, line.at("line_number"));
                }
            }
        }
    }
    return lines;
}

} // namespace kernelpin::coverage
