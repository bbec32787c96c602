#include "harness/coverage/probe.hpp"

#include "harness/corpus/selection.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/support/hash.hpp"
#include "harness/support/process.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::coverage {
namespace fs = std::filesystem;
namespace {

const fs::path checkoutFolder = KERNELPIN_SOURCE_DIR;
const fs::path buildFolder = KERNELPIN_BINARY_DIR;

std::string run(const std::vector<std::string>& command, const fs::path& folder = {}) {
    support::ProcessResult result =
        support::runProcess(command, {.folder = folder, .timeLimit = std::chrono::hours(1), .startsOthers = true});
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

/// The generator's lines that ran, from gcov's JSON for one object.
std::vector<SourceLine> reachedLines(std::string_view json) {
    const auto object = nlohmann::ordered_json::parse(json);
    std::vector<SourceLine> lines;
    for (const auto& file : object.at("files")) {
        const std::string name = fs::path(file.at("file").get<std::string>()).lexically_relative(checkoutFolder);
        for (const auto& line : file.at("lines")) {
            if ((name.starts_with("generator/") || name.starts_with("library/")) && line.at("count") > 0) {
                lines.emplace_back(name, line.at("line_number"));
            }
        }
    }
    return lines;
}

} // namespace

std::string_view compilerName() {
    return KERNELPIN_COMPILER;
}

Probe::Probe() {
    if (!compilerName().starts_with("GNU") || !fs::exists(buildFolder / "CMakeCache.txt")) {
        throw support::InputError(
            fmt::format("to measure coverage, kernelpin needs its build folder, made with GCC; it "
                        "was built in {} by {}. For another generator, give --report FILE",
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

fs::path Probe::writeReports(std::span<const corpus::Case> cases, const fs::path& folder, unsigned jobs,
                             const support::Progress& progress) const {
    const fs::path reports = fs::absolute(folder);
    fs::path report = reports / "coverage.json";
    fs::create_directories(reports / "html");
    fs::remove(report);

    const support::TemporaryFolder counters;
    linkNotes(counters.path());
    constexpr std::size_t casesInPart = 32;
    support::parallelFor((cases.size() + casesInPart - 1) / casesInPart, jobs, progress, [&](std::size_t part) {
        const std::span<const corpus::Case> rest = cases.subspan(part * casesInPart);
        runProbe(rest.first(std::min(rest.size(), casesInPart)), counters.path(), part);
    });
    run({"gcovr", "--config", checkoutFolder / "coverage/gcovr.cfg", "--root", checkoutFolder, "--gcov-executable",
         KERNELPIN_GCOV, "--object-directory", counters.path(), "--json", report, "--xml", reports / "cobertura.xml",
         "--html-details", reports / "html/index.html", counters.path()},
        counters.path());
    return report;
}

std::set<SourceLine> Probe::linesOf(const corpus::Case& one) {
    const support::TemporaryFolder counters;
    const std::vector<std::string> links = linkNotes(counters.path());
    runProbe({&one, 1}, counters.path(), 0);

    std::set<SourceLine> lines;
    for (const std::string& link : links) {
        const fs::path data = fs::path(link).replace_extension(".gcda");
        if (!fs::exists(data)) {
            continue;
        }
        const std::string digest = support::longHexDigest(fs::read_symlink(link).string() + support::readFile(data));
        std::unique_lock lock(mutex_);
        if (!knownLines_.contains(digest)) {
            lock.unlock();
            std::vector<SourceLine> reached = reachedLines(run({KERNELPIN_GCOV, "--json-format", "--stdout", link}));
            lock.lock();
            knownLines_.emplace(digest, std::move(reached));
        }
        lines.insert(knownLines_[digest].begin(), knownLines_[digest].end());
    }
    return lines;
}

} // namespace kernelpin::coverage
