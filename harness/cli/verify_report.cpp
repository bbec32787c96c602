#include "harness/cli/verify_report.hpp"

#include "harness/gate/causes.hpp"
#include "harness/gate/finding_key.hpp"
#include "harness/report/finding_groups.hpp"
#include "harness/report/formats.hpp"
#include "harness/report/summary.hpp"
#include "harness/run/pin_json.hpp"
#include "harness/support/json.hpp"
#include "harness/support/text.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

using Json = nlohmann::ordered_json;
using run::KernelResult;
using run::Verdict;

constexpr int verifyFormat = 1;

double shareOf(std::size_t part, std::size_t whole) {
    return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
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
        Json launches = Json::object();
        for (const run::Sighting& sighting : finding.sightings) {
            launches[sighting.launch] = launches.value(sighting.launch, std::uint64_t{0}) + sighting.count;
        }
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
                            {"rule", gate::keyOf(finding).rule},
                            {"launches", std::move(launches)},
                            {"command", verify::reproduceCommand(file, result, finding, options)}});
    }
    Json entry{{"file", file.string()},
               {"kernel", result.kernel},
               {"target", result.target},
               {"verdict", nameOf(result.verdict)},
               {"reason", result.reason},
               {"notes", result.notes},
               {"executed", result.wasExecuted()},
               {"cached", result.cached},
               {"launches", result.launches},
               {"instructions", result.instructions},
               {"instructions_run", result.instructionsRun},
               {"share_run", shareOf(result.instructionsRun, result.instructions)},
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

} // namespace

void VerifyReport::add(const fs::path& file, const KernelResult& result) {
    kernels_.push_back({file, &result});
    if (files_.empty() || files_.back().id != file.string()) {
        files_.push_back({.id = file.string()});
    }
    for (gate::Cause& cause : gate::causesOf(result.findings, file, result, settings_)) {
        files_.back().problems.push_back({report::ProblemKind::Verification, "", std::move(cause.summary)});
    }
    counts_.total += result.verdict != Verdict::Unreadable ? 1 : 0;
    counts_.executed += result.wasExecuted() ? 1 : 0;
    counts_.instructions += result.instructions;
    counts_.instructionsRun += result.instructionsRun;
    counts_.undecodedWords += result.undecodedWords;
}

std::size_t VerifyReport::count(Verdict verdict) const {
    return std::ranges::count(kernels_, verdict, [](const Kernel& kernel) { return kernel.result->verdict; });
}

std::string VerifyReport::describeInFull(const Kernel& kernel) const {
    const KernelResult& result = *kernel.result;
    const bool passed = result.verdict == Verdict::Passed;
    std::string text = passed && !options_.quiet ? verify::describeVerdict(kernel.file, result, settings_) : "";
    if (result.verdict != Verdict::Unreadable && (!passed || !options_.quiet)) {
        text += verify::describe(kernel.file, result, settings_);
    }
    for (const run::Blame& instruction : result.notRun) {
        text += fmt::format("  not run: {}\n", verify::describe(kernel.file, instruction));
    }
    return text;
}

std::string VerifyReport::verdictsOf(std::span<const Kernel> kernels, std::size_t most, std::string_view title) const {
    std::string text = kernels.size() > most ? fmt::format("{} {} of {}:\n", title, most, kernels.size()) : "";
    for (const Kernel& kernel : kernels.first(std::min(kernels.size(), most))) {
        text += verify::describeVerdict(kernel.file, *kernel.result, settings_);
    }
    return text.empty() ? text : text + '\n';
}

std::string VerifyReport::describeInShort() const {
    constexpr std::size_t mostListed = 24;
    constexpr std::size_t mostOfAList = 5;
    std::vector<Kernel> listed;
    std::ranges::copy_if(kernels_, std::back_inserter(listed), [&](const Kernel& kernel) {
        const Verdict verdict = kernel.result->verdict;
        return verdict != Verdict::Unreadable && (verdict != Verdict::Passed || !options_.quiet);
    });
    if (listed.size() <= mostListed) {
        return verdictsOf(listed, mostListed, "");
    }
    std::vector<Kernel> executed;
    std::vector<Kernel> notExecuted;
    for (const Kernel& kernel : listed) {
        if (kernel.result->wasExecuted()) {
            executed.push_back(kernel);
        } else if (kernel.result->verdict == Verdict::NotExecuted) {
            notExecuted.push_back(kernel);
        }
    }
    std::ranges::stable_sort(executed, {}, [](const Kernel& kernel) {
        return shareOf(kernel.result->instructionsRun, kernel.result->instructions);
    });
    return verdictsOf(executed, mostOfAList, "Of the kernels that ran, those that ran least,") +
           verdictsOf(notExecuted, mostOfAList, "Of the kernels with no verdict, the first");
}

void VerifyReport::print(const Console& console) const {
    constexpr std::ptrdiff_t screenLines = 60;
    std::string text;
    for (const Kernel& kernel : kernels_) {
        text += describeInFull(kernel);
    }
    const bool isFolded = !options_.showsAll && !options_.listNotRun && count(Verdict::Failed) > 1 &&
                          std::ranges::count(text, '\n') > screenLines;
    for (const Kernel& kernel : kernels_) {
        if (const std::string_view error = kernel.result->reason; kernel.result->verdict == Verdict::Unreadable) {
            console.err << error.substr(0, isFolded ? error.find('\n') : error.size()) << '\n';
        }
    }
    console.out << (isFolded ? describeInShort() : text);
    std::size_t findings = 0;
    for (const Kernel& kernel : kernels_) {
        findings += kernel.result->findings.size();
    }
    if (findings > 1 && (isFolded || !options_.quiet)) {
        console.out << (isFolded ? "" : "\n")
                    << describeCauses(report::groupFindings(files_),
                                      options_.showsAll ? report::Detail::Full : report::Detail::Grouped);
    }
    if (isFolded) {
        console.out << "To see each kernel and its findings, add --all, or --json FILE.\n";
    }
}

std::string VerifyReport::headline() const {
    const bool isStaticOnly = settings_.isStaticOnly;
    const auto cached = std::ranges::count_if(kernels_, [](const Kernel& kernel) { return kernel.result->cached; });
    std::string text = fmt::format("{} passed ({} cached), {} failed, {} {}, {} unreadable; {}", count(Verdict::Passed),
                                   cached, count(Verdict::Failed), count(Verdict::NotExecuted),
                                   isStaticOnly ? "not fully checked" : "not executed", count(Verdict::Unreadable),
                                   isStaticOnly ? "static checks only" : describeExtent(counts_));
    if (counts_.undecodedWords != 0) {
        text += fmt::format("; {} could not be decoded", report::counted(counts_.undecodedWords, "word"));
    }
    return text + '\n';
}

void VerifyReport::save(const fs::path& path) const {
    if (path.empty()) {
        return;
    }
    Json kernels = Json::array();
    for (const Kernel& kernel : kernels_) {
        kernels.push_back(toJson(kernel.file, *kernel.result, settings_));
    }
    support::writeJson(path, {{"format", verifyFormat},
                              {"static", settings_.isStaticOnly},
                              {"passed", count(Verdict::Passed)},
                              {"failed", count(Verdict::Failed)},
                              {"not_executed", count(Verdict::NotExecuted)},
                              {"unreadable", count(Verdict::Unreadable)},
                              {"executed", counts_.executed},
                              {"instructions", counts_.instructions},
                              {"instructions_run", counts_.instructionsRun},
                              {"share_run", shareOf(counts_.instructionsRun, counts_.instructions)},
                              {"causes", report::toJson(report::groupFindings(files_))},
                              {"kernels", std::move(kernels)}});
}

} // namespace kernelpin::cli
