#include "harness/cli/lint_command.hpp"

#include "harness/audit/command_lint.hpp"
#include "harness/cli/progress.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/gate/expectations.hpp"
#include "harness/lint/fix.hpp"
#include "harness/lint/lint.hpp"
#include "harness/report/summary.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/error.hpp"
#include "harness/support/json.hpp"
#include "library/logic/logic_document.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <map>
#include <nlohmann/json.hpp>
#include <set>
#include <utility>

namespace kernelpin::cli {
namespace fs = std::filesystem;
namespace {

constexpr int lintFormat = 1;

struct LintedFile {
    fs::path path;
    std::vector<lint::Finding> findings;
    std::size_t fixes = 0;
    std::size_t excused = 0; ///< Findings that are none for another generator.
    bool isSkipped = false;
};

/// Each file once, however often it is named.
std::vector<LintedFile> filesIn(const std::vector<fs::path>& paths) {
    std::vector<LintedFile> files;
    std::set<fs::path> seen;
    for (const fs::path& path : paths) {
        const std::vector<fs::path> found = fs::is_directory(path) ? corpus::findConfigs(path) : std::vector{path};
        if (found.empty()) {
            throw support::InputError(path.string() + ": there are no .yaml files in this folder");
        }
        for (const fs::path& file : found) {
            if (seen.insert(fs::weakly_canonical(file)).second) {
                files.push_back({file});
            }
        }
    }
    return files;
}

/// Drops the findings that are none for another generator. All are, in a file that is not meant as TensileLite's.
void excuse(LintedFile& file, const LintOptions& options) {
    file.excused = std::erase_if(file.findings, [](const lint::Finding& each) { return each.isHarmless; });
    std::shared_ptr<const gate::CommandConfig> config;
    try {
        config = file.findings.empty() || corpus::isLogicFile(file.path)
                     ? nullptr
                     : gate::CommandConfig::read(file.path, file.path.filename());
    } catch (const support::InputError&) {
        return; // It is not YAML, which is a finding already.
    }
    if (config == nullptr) {
        return;
    }
    if (std::ranges::none_of(config->root->entries, [](const config::Node::Entry& each) {
            return each.key->text.starts_with("Benchmark") || each.key->text == "GlobalParameters";
        })) {
        file.excused += std::exchange(file.findings, {}).size();
        return;
    }
    // A file that is skipped on the target is asked on one of its own.
    std::vector<gate::CommandCase> cases = gate::commandCasesOf(config, options.arch);
    cases = cases.empty() ? gate::commandCasesOf(config, "") : cases;
    const audit::TrialOptions trials = options.generator.trialOptions(1);
    std::map<std::string, bool> answers;
    file.excused += std::erase_if(file.findings, [&](const lint::Finding& finding) {
        const auto [answer, isNew] = answers.emplace(finding.message, false);
        if (isNew && !cases.empty()) {
            answer->second = audit::isKnownToGenerator(finding, cases.front(), trials);
        }
        return answer->second;
    });
}

/// It has one of a config's sections, in any case of letters. If it is not YAML, it is enough that it names one.
bool seemsConfig(std::string_view text) {
    const auto namesSection = [](std::string_view where) {
        constexpr std::array<std::string_view, 4> sections{"BenchmarkProblems", "GlobalParameters", "LibraryLogic",
                                                           "TestParameters"};
        const auto lower = [](unsigned char letter) { return std::tolower(letter); };
        return std::ranges::any_of(sections, [&](std::string_view section) {
            return !std::ranges::search(where, section, {}, lower, lower).empty();
        });
    };
    try {
        return namesSection(text) &&
               std::ranges::any_of(config::parseDocument(text)->entries,
                                   [&](const config::Node::Entry& each) { return namesSection(each.key->text); });
    } catch (const config::ConfigError&) {
        return true;
    }
}

void lintFile(LintedFile& file, const LintOptions& options) {
    if (file.path.extension() == ".json") {
        for (const corpus::StaleEntry& entry : gate::staleEntriesIn(file.path)) {
            file.findings.push_back({{entry.line, 1},
                                     entry.isMissing ? lint::Kind::NoSuchProblem : lint::Kind::ChangedProblem,
                                     entry.message});
        }
        return;
    }
    std::string text = corpus::readConfigText(file.path);
    file.isSkipped = options.skipsOtherYaml && !library::isLogic(text) && !seemsConfig(text);
    if (file.isSkipped) {
        return;
    }
    if (options.fix) {
        lint::Mended mended = lint::mend(text);
        if (mended.text != text) {
            support::saveFile(fs::canonical(file.path), mended.text);
            file.fixes = mended.fixes;
            text = std::move(mended.text);
        }
    }
    file.findings = lint::lintText(text);
    if (!options.generator.command.empty()) {
        excuse(file, options);
    }
    if (file.findings.empty() && !library::isLogic(text)) {
        try {
            gate::readExpectations(*config::parseDocument(text));
        } catch (const config::ConfigError& error) {
            file.findings.push_back({error.position, lint::Kind::Unreadable, error.what()});
        }
    }
}

} // namespace

ExitStatus runLint(const LintOptions& options, const Console& console) {
    std::vector<LintedFile> files = filesIn(options.paths);
    support::parallelFor(files.size(), options.jobs, progressLine(console, "linting", options.quiet),
                         [&](std::size_t index) { lintFile(files[index], options); });
    const std::size_t skipped = std::erase_if(files, [](const LintedFile& file) { return file.isSkipped; });

    nlohmann::ordered_json findings = nlohmann::ordered_json::array();
    std::size_t fixes = 0;
    std::size_t excused = 0;
    bool offersFixes = false;
    for (const LintedFile& file : files) {
        fixes += file.fixes;
        excused += file.excused;
        for (const lint::Finding& finding : file.findings) {
            offersFixes = offersFixes || !std::holds_alternative<std::monostate>(finding.fix);
            console.out << lint::located(file.path.string(), finding.position, finding.message) << " ["
                        << nameOf(finding.kind) << "]\n";
            findings.push_back({{"file", file.path.string()},
                                {"line", finding.position.line},
                                {"column", finding.position.column},
                                {"code", nameOf(finding.kind)},
                                {"message", finding.message}});
        }
    }
    support::writeJson(options.json,
                       {{"format", lintFormat}, {"files", files.size()}, {"fixed", fixes}, {"findings", findings}});
    if (!options.quiet) {
        const std::string fixing = options.fix   ? fmt::format(", after {} fix{}", fixes, fixes == 1 ? "" : "es")
                                   : offersFixes ? "; --fix mends some"
                                                 : "";
        console.out << fmt::format("lint: {} in {}{}{}{}\n", report::counted(findings.size(), "finding"),
                                   report::counted(files.size(), "file"), fixing,
                                   excused == 0 ? "" : fmt::format("; {} more do not matter to the generator", excused),
                                   skipped == 0 ? "" : fmt::format("; {} skipped as other YAML", skipped));
    }
    return findings.empty() ? ExitStatus::Success : ExitStatus::Findings;
}

} // namespace kernelpin::cli
