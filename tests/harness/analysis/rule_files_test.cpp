// Runs the static checks on each file under rules/, and compares what they find with the file's comments.
//
// The first line is `; targets: gfx942 gfx950`. Each kernel stands between `kernel NAME` and `done` (kernel.inc).
// In the comment of any other line:
//
//   @NAME                     names the line, for use within its kernel.
//   expect KIND "TEXT"        expects a finding that blames the line and has TEXT in its message. These may follow:
//     after=NAME              the line of the cause;
//     path=NAME,!NAME         every branch of the path, with ! if it is not taken, or `path=straight`;
//     origin=FILE:LINE,...    the compiler's source lines of the blamed instruction and of the cause;
//     on=TARGET,...           the targets on which it is expected, if not all.
//   expect unchecked "TEXT"   beside `kernel`, expects that kernel not to be fully checked.
//
// A finding that blames no instruction is expected beside `kernel`. Anything that is not expected fails the test.
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/verify/verify.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <iomanip>
#include <map>
#include <sstream>
#include <stdexcept>

namespace kernelpin::verify {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view includeFolder = "tests/harness/analysis";
constexpr std::string_view rulesFolder = "tests/harness/analysis/rules";
constexpr std::string_view header = "; targets: ";
constexpr std::string_view kernelLine = "kernel"; ///< The name of the line that starts a kernel.
constexpr std::string_view unchecked = "unchecked";

using Words = std::vector<std::string>;

Words wordsOf(std::string_view text, char separator) {
    const std::vector<std::string_view> parts = support::split(text, separator);
    return {parts.begin(), parts.end()};
}

struct Expectation {
    std::uint32_t line = 0;
    std::string kernel;
    std::string kind;
    std::string text;
    std::string after;
    std::optional<Words> path;
    Words origins;
    Words targets;

    bool holdsOn(const std::string& target) const { return targets.empty() || std::ranges::count(targets, target) > 0; }
};

class RuleFile {
public:
    /// Throws if a comment is malformed.
    explicit RuleFile(fs::path path) : path_(std::move(path)), text_(support::readFile(path_)) {
        const std::vector<std::string_view> lines = support::linesOf(text_);
        if (lines.empty() || !lines.front().starts_with(header)) {
            refuse(1, "the first line must name the targets");
        }
        targets_ = wordsOf(lines.front().substr(header.size()), ' ');
        for (std::uint32_t line = 2; line <= lines.size(); ++line) {
            read(lines[line - 1], line);
        }
        for (const Expectation& expectation : expectations_) {
            for (const std::string& target : expectation.targets) {
                if (std::ranges::count(targets_, target) == 0) {
                    refuse(expectation.line, "the file does not run on " + target);
                }
            }
        }
    }

    const Words& targets() const { return targets_; }

    /// The target's directive takes the place of the first line, so the other lines keep their numbers.
    toolchain::Source sourceFor(const std::string& target) const {
        return {path_.string(),
                fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"{}", target, text_.substr(text_.find('\n'))),
                fs::absolute(includeFolder)};
    }

    /// How the result differs from what the file expects.
    Words differences(const std::string& target, const SourceResult& result) const {
        std::vector<Expectation> missing = expectations_;
        std::erase_if(missing, [&](const Expectation& each) { return !each.holdsOn(target); });
        const auto crossOff = [&](const auto& isMet) {
            const auto found = std::ranges::find_if(missing, isMet);
            if (found == missing.end()) {
                return false;
            }
            missing.erase(found);
            return true;
        };

        Words differences;
        Words checked;
        for (const KernelResult& kernel : result.kernels) {
            if (kernel.verdict == Verdict::Unreadable) {
                return {kernel.reason};
            }
            checked.push_back(kernel.kernel);
            for (const Finding& finding : kernel.findings) {
                if (!crossOff([&](const Expectation& each) { return meets(kernel.kernel, finding, each); })) {
                    differences.push_back(fmt::format("{}: unexpected {}", kernel.kernel, shown(finding)));
                }
            }
            const bool hasGap = kernel.verdict == Verdict::NotExecuted || !kernel.reason.empty();
            if (hasGap && !crossOff([&](const Expectation& each) {
                    return each.kind == unchecked && each.kernel == kernel.kernel &&
                           kernel.reason.find(each.text) != std::string::npos;
                })) {
                differences.push_back(fmt::format("{}: not fully checked: {}", kernel.kernel, kernel.reason));
            }
            if ((kernel.verdict == Verdict::Passed) != (kernel.findings.empty() && !hasGap)) {
                differences.push_back(fmt::format("{}: wrong verdict {}", kernel.kernel, nameOf(kernel.verdict)));
            }
        }
        for (const Expectation& each : missing) {
            differences.push_back(fmt::format("{}: missing {} \"{}\" at {}:{}", each.kernel, each.kind, each.text,
                                              path_.string(), each.line));
        }
        if (!std::ranges::is_permutation(checked, kernels_)) {
            differences.push_back(fmt::format("only these kernels were checked: {}", fmt::join(checked, ", ")));
        }
        return differences;
    }

private:
    [[noreturn]] void refuse(std::uint32_t line, const std::string& cause) const {
        throw std::runtime_error(fmt::format("{}:{}: {}", path_.string(), line, cause));
    }

    void read(std::string_view text, std::uint32_t line) {
        const std::size_t semicolon = text.find(';');
        const std::string_view code = support::trimmed(text.substr(0, semicolon));
        if (constexpr std::string_view start = "kernel "; code.starts_with(start)) {
            kernels_.push_back(wordsOf(code.substr(start.size()), ',').front());
            namedLines_[{kernels_.back(), std::string(kernelLine)}] = line;
        }
        if (code.empty() || semicolon == std::string_view::npos) {
            return;
        }
        if (kernels_.empty()) {
            refuse(line, "a comment beside code must be in or after a kernel");
        }
        std::istringstream comment{std::string(text.substr(semicolon + 1))};
        for (std::string word; comment >> word;) {
            if (word.starts_with('@')) {
                if (!namedLines_.emplace(std::pair(kernels_.back(), word.substr(1)), line).second) {
                    refuse(line, word + " names two lines");
                }
            } else if (word == "expect") {
                Expectation& added = expectations_.emplace_back(line, kernels_.back());
                if (!(comment >> added.kind >> std::quoted(added.text)) || added.text.empty()) {
                    refuse(line, "`expect` needs a kind and a text");
                }
            } else if (expectations_.empty() || expectations_.back().line != line ||
                       !qualify(expectations_.back(), word)) {
                refuse(line, "cannot read " + word);
            }
        }
    }

    static bool qualify(Expectation& expectation, const std::string& word) {
        const Words parts = wordsOf(word, '=');
        if (parts.size() != 2) {
            return false;
        }
        const std::string& key = parts.front();
        const std::string& value = parts.back();
        if (key == "after") {
            expectation.after = value;
        } else if (key == "path") {
            expectation.path = value == "straight" ? Words{} : wordsOf(value, ',');
        } else if (key == "origin") {
            expectation.origins = wordsOf(value, ',');
        } else if (key == "on") {
            expectation.targets = wordsOf(value, ',');
        } else {
            return false;
        }
        return true;
    }

    std::uint32_t lineNamed(const std::string& name, const Expectation& user) const {
        const auto found = namedLines_.find({user.kernel, name});
        if (found == namedLines_.end()) {
            refuse(user.line, "no line of this kernel is named " + name);
        }
        return found->second;
    }

    bool meets(const std::string& kernel, const Finding& finding, const Expectation& expected) const {
        const std::vector<Blame>& blamed = finding.instructions;
        const std::uint32_t line = blamed.empty() ? lineNamed(std::string(kernelLine), expected) : blamed.front().line;
        if (kernel != expected.kernel || line != expected.line || finding.kind != expected.kind ||
            finding.message.find(expected.text) == std::string::npos) {
            return false;
        }
        if (!expected.after.empty() && (blamed.size() < 2 || blamed[1].line != lineNamed(expected.after, expected))) {
            return false;
        }
        const auto isTurn = [&](const run::Turn& turn, const std::string& name) {
            const bool isTaken = !name.starts_with('!');
            return turn.isTaken == isTaken && turn.jump.line == lineNamed(name.substr(isTaken ? 0 : 1), expected);
        };
        const auto hasOrigin = [](const Blame& blame, const std::string& origin) {
            return blame.origin.ends_with(origin);
        };
        return (!expected.path || std::ranges::equal(finding.path, *expected.path, isTurn)) &&
               (expected.origins.empty() || std::ranges::equal(blamed, expected.origins, hasOrigin));
    }

    std::string shown(const Finding& finding) const {
        std::string text = fmt::format("{} \"{}\"", finding.kind, finding.message);
        for (const Blame& blame : finding.instructions) {
            text += fmt::format("\n    {} {}", &blame == &finding.instructions.front() ? "at" : "after",
                                describe(path_, blame));
        }
        for (const run::Turn& turn : finding.path) {
            text += fmt::format("\n    {} {}", turn.isTaken ? "taken" : "not taken", describe(path_, turn.jump));
        }
        return text;
    }

    fs::path path_;
    std::string text_;
    Words targets_;
    Words kernels_;
    std::vector<Expectation> expectations_;
    std::map<std::pair<std::string, std::string>, std::uint32_t> namedLines_; ///< By kernel and name.
};

/// Relative to the folder of rules.
Words ruleFileNames() {
    Words names;
    std::error_code ignored; // `RuleFiles.Exist` reports a missing folder.
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(rulesFolder, ignored)) {
        if (entry.path().extension() == ".s") {
            names.push_back(entry.path().lexically_relative(rulesFolder).string());
        }
    }
    std::ranges::sort(names);
    return names;
}

using Results = std::map<std::pair<std::string, std::string>, SourceResult>; ///< By file and target.

Results checkAllFiles() {
    std::vector<Results::key_type> keys;
    std::vector<toolchain::Source> sources;
    for (const std::string& name : ruleFileNames()) {
        try {
            const RuleFile file(fs::path(rulesFolder) / name);
            for (const std::string& target : file.targets()) {
                keys.emplace_back(name, target);
                sources.push_back(file.sourceFor(target));
            }
        } catch (const std::runtime_error&) {
            continue; // The file's own test reads it again, and fails alone.
        }
    }
    std::vector<SourceResult> batch = verifySources(sources, {.isStaticOnly = true});
    Results results;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        results[keys[index]] = std::move(batch[index]);
    }
    return results;
}

TEST(RuleFiles, Exist) {
    EXPECT_FALSE(ruleFileNames().empty()) << "Run the tests from the top of the project.";
}

class StaticChecks : public testing::TestWithParam<std::string> {};

TEST_P(StaticChecks, FindWhatTheFileExpects) {
    static const Results results = checkAllFiles();
    const RuleFile file(fs::path(rulesFolder) / GetParam());
    for (const std::string& target : file.targets()) {
        for (const std::string& difference : file.differences(target, results.at({GetParam(), target}))) {
            ADD_FAILURE() << target << ": " << difference;
        }
    }
}

std::string testNameOf(const testing::TestParamInfo<std::string>& info) {
    std::string name = fs::path(info.param).replace_extension().string();
    std::ranges::replace(name, '/', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(RuleFiles, StaticChecks, testing::ValuesIn(ruleFileNames()), testNameOf);

} // namespace
} // namespace kernelpin::verify
