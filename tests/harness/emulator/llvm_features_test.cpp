// Holds docs/kernel-authors/hardware-bugs.md to the installed LLVM: each feature that it has for one of our targets is
// in the manual's tables, or in the list of those that were read and found to be no bug.

#include "harness/emulator/code/model.hpp"
#include "harness/support/files.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/llvm.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>
#include <set>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Names = std::set<std::string>;

struct Feature {
    std::string name;
    std::string description;
    Targets targets = 0;
    bool isProbed = true; ///< False for the few that the probe cannot see. They are taken to be on everywhere.
};

std::vector<Feature> listFeatures(const toolchain::Llvm& llvm) {
    const support::ProcessResult llc = llvm.run("llc", {"-mtriple=amdgcn", "-mattr=help"});
    const std::string help = llc.out + llc.err;
    std::vector<Feature> features;
    for (const std::string_view line :
         support::linesOf(std::string_view(help).substr(help.find("Available features")))) {
        if (const std::size_t dash = line.find(" - "); line.starts_with("  ") && dash != line.npos) {
            features.push_back(
                {std::string(support::trimmed(line.substr(0, dash))), std::string(line.substr(dash + 3))});
        }
    }
    return features;
}

/// No program of LLVM lists a processor's features. But the inliner takes a function into another only if the caller
/// has all the callee's features, so a caller for each processor calls an empty function for each feature.
std::vector<Feature> probeFeatures() {
    const toolchain::Llvm llvm;
    std::vector<Feature> features = listFeatures(llvm);
    std::string module = "target triple = \"amdgcn-amd-amdhsa\"\n";
    const auto define = [&](const std::string& name, std::string_view processor, const std::string& attributes,
                            const std::string& body) {
        module += fmt::format("define void @{}() \"target-cpu\"=\"{}\" \"target-features\"=\"{}\" {{\n{}ret void\n}}\n",
                              name, processor, attributes, body);
    };
    for (const unsigned lanes : {32, 64}) {
        const std::string waveSize = fmt::format("+wavefrontsize{}", lanes);
        std::string calls;
        for (std::size_t index = 0; index < features.size(); ++index) {
            const std::string callee = fmt::format("feature{}.wave{}", index, lanes);
            define(callee, "generic", fmt::format("{},+{}", waveSize, features[index].name), "");
            calls += fmt::format("call void @{}()\n", callee);
        }
        define(fmt::format("generic{}", lanes), "generic", waveSize, calls);
        for (const TargetFacts& facts : allTargetFacts()) {
            if (facts.lanes == lanes) {
                define(std::string(facts.name), facts.name, waveSize, calls);
            }
        }
    }
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "probe.ll", module);
    const support::ProcessResult opt = llvm.run("opt", {"-passes=inline", "-S", folder.path() / "probe.ll"});
    EXPECT_TRUE(opt.succeeded()) << opt.err;
    const auto inlines = [&](std::string_view caller, std::size_t index) {
        const std::string_view rest = std::string_view(opt.out).substr(opt.out.find(fmt::format("@{}(", caller)));
        return rest.substr(0, rest.find('}')).find(fmt::format("@feature{}.", index)) == rest.npos;
    };
    for (std::size_t index = 0; index < features.size(); ++index) {
        features[index].isProbed = !inlines("generic32", index) || !inlines("generic64", index);
        for (const TargetFacts& facts : allTargetFacts()) {
            features[index].targets |= inlines(facts.name, index) ? only(facts.target) : 0;
        }
    }
    return features;
}

const std::vector<Feature>& llvmFeatures() {
    static const std::vector<Feature> features = probeFeatures();
    return features;
}

/// The targets that a cell of the manual names, singly or by family: gfx9, gfx11, gfx120x or gfx12.
Targets targetsIn(std::string_view cell) {
    Targets targets = 0;
    for (const std::string_view untrimmed : support::split(cell, ',')) {
        const std::string_view name = support::trimmed(untrimmed);
        const std::string_view family = name.substr(0, name.size() - (name.ends_with('x') ? 1 : 0));
        for (const TargetFacts& facts : allTargetFacts()) {
            targets |= !family.empty() && facts.name.starts_with(family) ? only(facts.target) : 0;
        }
    }
    return targets;
}

/// The names in backquotes in the first column of the tables, each with the targets in the second.
std::map<std::string, Targets> bugsIn(std::string_view manual) {
    std::map<std::string, Targets> bugs;
    for (const std::string_view line : support::linesOf(manual)) {
        const std::vector<std::string_view> cells = support::split(line, '|');
        if (line.starts_with('|') && cells.size() > 2) {
            const std::vector<std::string_view> parts = support::split(cells[1], '`');
            for (std::size_t quoted = 1; quoted < parts.size(); quoted += 2) {
                bugs[std::string(parts[quoted])] |= targetsIn(cells[2]);
            }
        }
    }
    return bugs;
}

Names ordinaryFeatures() {
    const std::string list = support::readFile("tests/harness/emulator/ordinary_llvm_features.txt");
    Names names;
    for (const std::string_view line : support::linesOf(list)) {
        if (!line.starts_with('#')) {
            for (const std::string_view name : support::split(line, ' ')) {
                names.emplace(name);
            }
        }
    }
    return names;
}

bool callsItselfABug(const Feature& feature) {
    return std::ranges::any_of(std::array{"bug", "hazard", "errat", "workaround"}, [&](const char* word) {
        return (feature.name + feature.description).find(word) != std::string::npos;
    });
}

/// A sentence for each feature of our targets that the manual should have and does not.
std::vector<std::string> gapsIn(std::string_view manual, const Names& ordinary) {
    const std::map<std::string, Targets> bugs = bugsIn(manual);
    std::vector<std::string> gaps;
    for (const Feature& feature : llvmFeatures()) {
        const auto row = bugs.find(feature.name);
        const bool isAccountedFor =
            row == bugs.end() ? feature.targets == 0 || (ordinary.contains(feature.name) && !callsItselfABug(feature))
                              : !feature.isProbed || (feature.targets & ~row->second) == 0;
        if (!isAccountedFor) {
            std::string gap = feature.name + " is on for";
            for (const TargetFacts& facts : allTargetFacts()) {
                gap += isIn(facts.target, feature.targets) ? fmt::format(" {}", facts.name) : "";
            }
            gaps.push_back(fmt::format("{}: {}", gap, feature.description));
        }
    }
    return gaps;
}

std::string manual() {
    return support::readFile("docs/kernel-authors/hardware-bugs.md");
}

std::string replaced(std::string text, std::string_view before, std::string_view after) {
    return text.replace(text.find(before), before.size(), after);
}

TEST(LlvmFeatures, AreAllAccountedFor) {
    EXPECT_THAT(gapsIn(manual(), ordinaryFeatures()), IsEmpty())
        << "Read what LLVM does with each. Then give it a row in docs/kernel-authors/hardware-bugs.md or, if it is no "
           "bug, add it to "
           "tests/harness/emulator/ordinary_llvm_features.txt.";
}

TEST(LlvmFeatures, ShowABugThatTheManualLacks) {
    Names ordinary = ordinaryFeatures();
    ordinary.emplace("cvt-fp8-vop1-bug"); // No excuse.
    EXPECT_THAT(gapsIn(replaced(manual(), "| `cvt-fp8-vop1-bug`", "|"), ordinary),
                Contains(HasSubstr("cvt-fp8-vop1-bug is on for gfx942:")));
    EXPECT_THAT(gapsIn(replaced(manual(), "| `waits-before-system-scope-stores`", "|"), ordinary),
                Contains(HasSubstr("waits-before-system-scope-stores is on for gfx1200 gfx1201:")));
}

TEST(LlvmFeatures, ShowATargetThatARowLacks) {
    EXPECT_THAT(gapsIn(replaced(manual(), "| gfx1100, gfx1102 |", "| gfx1100 |"), ordinaryFeatures()),
                Contains(HasSubstr("user-sgpr-init16-bug is on for gfx1100 gfx1102:")));
}

TEST(LlvmFeatures, ShowAFeatureThatNobodyHasRead) {
    Names ordinary = ordinaryFeatures();
    ordinary.erase("vopd");
    EXPECT_THAT(gapsIn(manual(), ordinary), Contains(HasSubstr("vopd is on for gfx1100")));
}

} // namespace
} // namespace kernelpin::emulator::testing
