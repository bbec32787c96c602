// The JSON files: baselines, reports, selections and entries of the pass cache.

#include "harness/baseline/compare.hpp"
#include "harness/baseline/format.hpp"
#include "harness/baseline/store.hpp"
#include "harness/cli/merge_command.hpp"
#include "harness/corpus/selection.hpp"
#include "harness/report/formats.hpp"
#include "harness/support/error.hpp"
#include "harness/support/files.hpp"
#include "harness/verify/pass_cache.hpp"
#include "tests/fuzz/samples.hpp"
#include "tests/fuzz/target.hpp"

#include <sstream>

namespace kernelpin::fuzz {
namespace {

namespace fs = std::filesystem;

/// Each kind of report, and the JSON read back.
void render(const report::Report& report) {
    for (const auto format : {report::toMarkdown, report::toJunit, report::toHtml}) {
        require(!format(report).empty(), "a report has some text");
    }
    const std::string json = report::toJson(report);
    require(report::toJson(report::fromJson(json)) == json, "a JSON report holds the whole report", json);
}

report::Report reportOf(const baseline::Baseline& before, const baseline::Baseline& after) {
    report::CaseReport each{.id = after.id,
                            .kernels = {.total = after.kernelCount()},
                            .changes = baseline::compare(&before, &after, baseline::Level::Code),
                            .reason = after.reason};
    return {.command = "check", .acceptCommand = "kernelpin accept", .cases = {std::move(each)}};
}

std::string readBaseline(const fs::path& file) {
    static const baseline::Baseline sound =
        *baseline::Store::read("baselines/library/grid.yaml.gfx942.problem0.json").baseline;
    const baseline::Saved saved = baseline::Store::read(file);
    if (!saved.baseline) {
        return naming(file, saved.error);
    }
    const baseline::Baseline& read = *saved.baseline;
    require(baseline::compare(&read, &read, baseline::Level::Code).empty(), "a baseline is like itself");
    const std::string text = baseline::toText(read);
    require(baseline::toText(baseline::fromText(text)) == text, "a baseline can be written and read again", text);
    report::toTerminal(reportOf(read, sound), report::Detail::Grouped);
    report::toTerminal(reportOf(sound, read), report::Detail::Grouped);
    return "";
}

std::string readReport(const fs::path& file, std::string_view input) {
    return attempt(file, [&] {
        std::ostringstream printed;
        cli::runMerge({{.showsAll = true}, {file}}, {printed, printed});
        render(report::fromJson(input));
        return printed.str();
    });
}

/// A config and a logic file, beside the input, for a selection to name.
const corpus::Corpus& smallCorpus() {
    static const corpus::Corpus small = [] {
        scratchFile("corpus/config.yaml", support::readFile("corpus/gemm/f16_tn.yaml"));
        scratchFile("corpus/logic.yaml", support::readFile("corpus/library/free_size.yaml"));
        return corpus::loadCorpus(scratchFolder() / "corpus", 1);
    }();
    return small;
}

std::string readSelection(const fs::path& file) {
    smallCorpus();
    return attempt(file, [&] {
        corpus::loadCorpus(file, 1);
        return std::string();
    });
}

/// A pass cache that has one entry.
class OnePass {
public:
    OnePass() : cache_({.cache = folder_}, toolchain::Llvm()), key_(cache_.keyOf(toolchain::Source{"", "s_endpgm"})) {
        cache_.remember(key_, {{.kernel = "gemm", .target = "gfx942", .verdict = run::Verdict::Passed}});
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder_)) {
            file_ = entry.is_regular_file() ? entry.path() : file_;
        }
        text_ = support::readFile(file_);
    }

    const std::string& text() const { return text_; }

    void replaceWith(std::string_view input) const {
        scratchFile(file_, input);
        const bool passes = cache_.find(key_).has_value();
        // The fuzzer learns checksums from the comparisons that it watches. Damage does not.
        const bool keepsChecksum = input.starts_with(text_.substr(0, text_.find('\n')));
        require(!keepsChecksum || passes == (input == text_), "only the entry that was written gives a pass");
    }

private:
    fs::path folder_ = scratchFolder() / "cache";
    verify::PassCache cache_;
    std::string key_;
    fs::path file_;
    std::string text_;
};

const OnePass& onePass() {
    static const OnePass pass;
    return pass;
}

std::string readJson(std::string_view input) {
    const fs::path file = scratchFile("input.json", input);
    onePass().replaceWith(input);
    std::string said = readBaseline(file);
    said += readReport(file, input);
    return said + readSelection(file);
}

Inputs jsonSeeds(std::size_t breadth) {
    // Baselines are much alike, and a long one reaches no code that a short one does not.
    constexpr std::size_t mostBaselines = 24;
    constexpr std::uintmax_t longest = 6000;

    const fs::path selection = scratchFolder() / "selection.json";
    std::vector<corpus::Case> cases{smallCorpus().cases.front(), smallCorpus().cases.back()};
    cases.front().sample = 1;
    corpus::writeSelection(selection, cases);
    Inputs seeds{support::readFile(selection), onePass().text()};

    std::vector<fs::path> files = baseline::Store("baselines").files();
    std::erase_if(files, [](const fs::path& file) { return fs::file_size(file) > longest; });
    files = spread(files, std::min(breadth, mostBaselines));
    std::ranges::copy(spread(baseline::Store("baselines/library").files(), breadth), std::back_inserter(files));
    for (const fs::path& file : files) {
        seeds.push_back(support::readFile(file));
    }

    const baseline::Baseline before = baseline::fromText(seeds.back());
    baseline::Baseline after = before;
    record::Record& kernel = *after.entries.front().kernel;
    kernel.codeDigest = kernel.opcodeDigest;
    after.entries.front().findings[{"hazard", "a rule", "s_nop 0"}] = {1, "a reason"};
    seeds.push_back(baseline::toText(after));
    ++kernel.figures.vgprs;
    report::Report report = reportOf(before, after);
    report::CaseReport& each = report.cases.front();
    each.changes.front().instructions.rows = {{record::DiffRow::Kind::Gap, "instruction 1"},
                                              {record::DiffRow::Kind::Changed, "s_nop 0", "s_nop 1"}};
    seeds.push_back(report::toJson(report));
    each.problems = {
        {report::ProblemKind::Verification, "a wrong result", report::Finding{"hazard", "a rule", "k", "s_nop 0", 1}}};
    each.roster = {
        .names = {{"gfx942", "k", "k.s", "0", "a case"}}, .gone = {{"old", "1", true}}, .arrived = {{"k", "0"}}};
    each.notes = {"a note"};
    report.errors = {"an error"};
    report.shard = {1, 2};
    seeds.push_back(report::toJson(report));
    return seeds;
}

} // namespace

const Target jsonTarget{"json", jsonSeeds, readJson};

} // namespace kernelpin::fuzz
