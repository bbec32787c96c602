// Seeded properties of the digests, on the corpus's kernels. The rewrites here work on the text alone, so that they
// share no table with the code under test. With KERNELPIN_THOROUGH set, every kernel takes part.
#include "harness/audit/mutation.hpp"
#include "harness/corpus/corpus.hpp"
#include "harness/corpus/generation.hpp"
#include "harness/record/instruction_diff.hpp"
#include "harness/record/record.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/loader.hpp"

#include <algorithm>
#include <cstdlib>
#include <fmt/format.h>
#include <gtest/gtest.h>
#include <map>
#include <random>
#include <utility>

namespace kernelpin::record {
namespace {

const std::vector<toolchain::Source>& kernels() {
    static const std::vector<toolchain::Source> chosen = [] {
        const std::size_t stride = std::getenv("KERNELPIN_THOROUGH") != nullptr ? 1 : 37;
        std::vector<toolchain::Source> sources;
        std::size_t count = 0;
        for (const corpus::CaseResult& result : corpus::generateCases(corpus::loadCorpus("corpus").cases, {})) {
            for (const corpus::DistinctKernel& each : result.kernels) {
                if (count++ % stride == 0) {
                    sources.push_back({each.kernel->fileName, each.assembly()});
                }
            }
        }
        return sources;
    }();
    return chosen;
}

std::string_view codeOf(std::string_view line) {
    return support::trimmed(line.substr(0, line.find("//")));
}

bool isInstruction(std::string_view line) {
    const std::string_view code = codeOf(line);
    return !code.ends_with(':') && std::ranges::any_of(std::array{"v_", "s_", "ds_", "buffer_", "global_", "tensor_"},
                                                       [&](const char* prefix) { return code.starts_with(prefix); });
}

/// A register or a range of them, and where its text stands.
struct Mention {
    char file;
    int first;
    int last;
    std::size_t begin;
    std::size_t end;
};

std::vector<Mention> mentionsIn(std::string_view line) {
    std::vector<Mention> mentions;
    const std::string code(line.substr(0, line.find("//")));
    for (std::size_t at = 1; at + 1 < code.size(); ++at) {
        const bool isRange = code[at + 1] == '[';
        if (std::string_view(" -|(").find(code[at - 1]) != std::string::npos &&
            std::string_view("vas").find(code[at]) != std::string::npos &&
            (isRange || std::isdigit(code[at + 1]) != 0)) {
            char* end = nullptr;
            const int first = std::strtol(&code[at + (isRange ? 2 : 1)], &end, 10);
            const int last = isRange ? std::strtol(end + 1, &end, 10) : first;
            mentions.push_back(
                {code[at], first, last, at, static_cast<std::size_t>(end - code.data()) + (isRange ? 1 : 0)});
        }
    }
    return mentions;
}

/// Shuffles the runs of registers that ranges tie together. The first `fixed` stay, as the hardware fills them.
std::vector<int> shuffledNumbers(std::span<const Mention> mentions, char file, int fixed, std::mt19937& random) {
    std::vector<bool> continuesRun(fixed, true);
    for (const Mention& mention : mentions) {
        if (mention.file == file) {
            continuesRun.resize(std::max<std::size_t>(continuesRun.size(), mention.last + 1));
            std::fill(continuesRun.begin() + mention.first + 1, continuesRun.begin() + mention.last + 1, true);
        }
    }
    std::vector<std::vector<int>> runs(1);
    for (int number = 0; number < std::ssize(continuesRun); ++number) {
        (continuesRun[number] ? runs.back() : runs.emplace_back()).push_back(number);
    }
    std::shuffle(runs.begin() + 1, runs.end(), random);
    std::vector<int> numbers(continuesRun.size());
    int next = 0;
    for (const std::vector<int>& run : runs) {
        for (const int number : run) {
            numbers[number] = next++;
        }
    }
    return numbers;
}

std::string renamed(std::string_view text, std::mt19937& random) {
    const std::vector<std::string_view> lines = support::linesOf(text);
    std::vector<Mention> all;
    for (const std::string_view line : lines) {
        std::ranges::copy(isInstruction(line) ? mentionsIn(line) : std::vector<Mention>(), std::back_inserter(all));
    }
    constexpr int mostInitialSgprs = 20;
    const std::map<char, std::vector<int>> numbers{{'v', shuffledNumbers(all, 'v', 1, random)},
                                                   {'a', shuffledNumbers(all, 'a', 0, random)},
                                                   {'s', shuffledNumbers(all, 's', mostInitialSgprs, random)}};
    std::string result;
    for (const std::string_view original : lines) {
        std::string line(original);
        std::vector<Mention> mentions = isInstruction(line) ? mentionsIn(line) : std::vector<Mention>();
        std::ranges::reverse(mentions); // So that a replacement moves none of those still to come.
        for (const Mention& each : mentions) {
            const std::vector<int>& to = numbers.at(each.file);
            line.replace(each.begin, each.end - each.begin,
                         fmt::format("{}[{}:{}]", each.file, to[each.first], to[each.last]));
        }
        if (const std::size_t label = line.find(".L"); label != std::string::npos) {
            line.insert(label + 2, "renamed_");
        }
        result += line + '\n';
    }
    return result;
}

/// Errs towards "no": only ALU instructions move, past one that shares no register and no flag with them.
bool areIndependent(std::string_view a, std::string_view b) {
    const auto has = [](std::string_view line, std::initializer_list<std::string_view> words) {
        return std::ranges::any_of(words,
                                   [&](std::string_view w) { return codeOf(line).find(w) != std::string::npos; });
    };
    const auto isScalar = [](std::string_view line) { return codeOf(line).starts_with("s_"); };
    const auto isFixed = [&](std::string_view line) {
        return !isInstruction(line) || has(line, {"branch", "wait", "nop", "barrier", "endpgm", "s_set", "exec", "cmpx",
                                                  "m0", "sleep", "_inv", "_wb", "clause", "delay", "sendmsg"});
    };
    const auto isMemory = [&](std::string_view line) { return has(line, {"ds_", "load", "store", "atomic"}); };
    if (isFixed(a) || isFixed(b) || (isScalar(a) && isScalar(b)) || (isMemory(a) && isMemory(b)) ||
        (has(a, {"vcc", "div_fmas"}) && has(b, {"vcc", "div_fmas"}))) {
        return false;
    }
    const std::vector<Mention> others = mentionsIn(b);
    return std::ranges::none_of(mentionsIn(a), [&](const Mention& one) {
        return std::ranges::any_of(others, [&](const Mention& other) {
            return one.file == other.file && one.first <= other.last && other.first <= one.last;
        });
    });
}

std::string reordered(std::string_view text, std::mt19937& random) {
    std::vector<std::string_view> lines = support::linesOf(text);
    for (std::size_t attempt = 0; attempt < lines.size(); ++attempt) {
        const std::size_t at = random() % (lines.size() - 1);
        if (areIndependent(lines[at], lines[at + 1])) {
            std::swap(lines[at], lines[at + 1]);
        }
    }
    return fmt::format("{}\n", fmt::join(lines, "\n"));
}

std::vector<std::string> codeDigestsOf(std::string_view text) {
    return recordAssembly(text).digests(&Record::codeDigest);
}

std::mt19937 seeded() {
    return std::mt19937(1); // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
}

TEST(CorpusDigests, IgnoreTheNamesOfRegistersAndLabels) {
    std::mt19937 random = seeded();
    for (const toolchain::Source& kernel : kernels()) {
        const Listing before = readAssembly(kernel.content);
        const Listing after = readAssembly(renamed(kernel.content, random));
        ASSERT_NE(recordOf(before).figures.vgprs, 0);
        ASSERT_NE(writeAssembly(before), writeAssembly(after));
        EXPECT_EQ(recordOf(before).digests(&Record::codeDigest), recordOf(after).digests(&Record::codeDigest))
            << kernel.name;
        EXPECT_TRUE(diffInstructions(before, after, 10).rows.empty()) << kernel.name;
    }
}

TEST(CorpusDigests, IgnoreTheOrderOfIndependentInstructions) {
    std::mt19937 random = seeded();
    for (const toolchain::Source& kernel : kernels()) {
        const std::string after = reordered(kernel.content, random);
        ASSERT_NE(kernel.content, after);
        EXPECT_EQ(codeDigestsOf(kernel.content), codeDigestsOf(after)) << kernel.name;
    }
}

TEST(CorpusDigests, SeeNearlyEverySeededFault) {
    constexpr std::size_t faultsOfEachKind = 5;
    std::size_t seeded = 0;
    std::vector<std::string> unseen;
    for (const toolchain::Source& kernel : kernels()) {
        const std::vector<std::string> digests = codeDigestsOf(kernel.content);
        for (std::size_t i = 0; i < faultsOfEachKind * audit::faultKinds.size(); ++i) {
            const auto mutant =
                audit::seedFault(kernel.content, audit::faultKinds[i % audit::faultKinds.size()], seeded);
            seeded += mutant ? 1 : 0;
            if (mutant && codeDigestsOf(mutant->assembly) == digests) {
                unseen.push_back(fmt::format("{} -> {}", mutant->before, mutant->after));
            }
        }
    }
    fmt::print("The code digest saw {} of {} faults in {} kernels. Unseen:\n{}\n", seeded - unseen.size(), seeded,
               kernels().size(), fmt::join(unseen, "\n"));
    EXPECT_GT(seeded, 1000);
    EXPECT_LE(unseen.size() * 1000, seeded);
}

void expectSameAsDecoded(const Listing& written, const std::vector<toolchain::Kernel>& assembled) {
    const auto namesake = std::ranges::find(assembled, written.name, &toolchain::Kernel::name);
    ASSERT_NE(namesake, assembled.end()) << written.name;
    const Listing decoded = listingOf(*namesake);
    ASSERT_EQ(written.instructions.size(), decoded.instructions.size()) << written.name;
    for (std::size_t at = 0; at < written.instructions.size(); ++at) {
        const Instruction& ours = written.instructions[at];
        const Instruction& theirs = decoded.instructions[at];
        ASSERT_TRUE(written.shapes[at] == decoded.shapes[at] && ours.size == theirs.size)
            << ours.text << " is " << theirs.text;
    }
    EXPECT_EQ(written.setup.directives(), decoded.setup.directives());
    for (const InterfacePart& part : interfaceParts) {
        EXPECT_EQ(written.interface.*part.member, decoded.interface.*part.member);
    }
    EXPECT_TRUE(recordOf(written) == recordOf(decoded)) << written.name;
}

TEST(CorpusDigests, AreTheSameFromTheTextAsFromTheCodeObject) {
    const auto loaded = toolchain::loadKernels(toolchain::Llvm(), kernels(), {.sourceLines = false});
    for (std::size_t i = 0; i < loaded.size(); ++i) {
        ASSERT_EQ(loaded[i].error, "");
        // llvm-objdump prints the masks and WMMA operands of RDNA as those of a wave of 32.
        if (const toolchain::Kernel& first = loaded[i].kernels.front();
            first.target.starts_with("gfx1") && first.metadata->wavefrontSize == 64) {
            continue;
        }
        Listing written = readAssembly(kernels()[i].content);
        ASSERT_EQ(1 + written.followUps.size(), loaded[i].kernels.size());
        for (const Listing& followUp : std::exchange(written.followUps, {})) {
            expectSameAsDecoded(followUp, loaded[i].kernels);
        }
        expectSameAsDecoded(written, loaded[i].kernels);
    }
}

} // namespace
} // namespace kernelpin::record
