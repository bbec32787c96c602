// Changes one byte at a time of real code objects. Each change must fail `check` with no help from verification, or be
// among those that docs/gate-owners/digests.md says cannot matter. LLVM's own programs judge that. With
// KERNELPIN_THOROUGH set, every byte is changed.
#include "harness/baseline/store.hpp"
#include "harness/support/drafts.hpp"
#include "harness/support/text.hpp"
#include "harness/toolchain/code_object.hpp"
#include "tests/harness/gate/kernel_workspace.hpp"

#include <cstring>
#include <random>
#include <regex>

namespace kernelpin::tests {
namespace {

enum class Region { Code, Descriptor, Metadata, Data };
constexpr std::array<std::string_view, 4> regionNames{"code", "descriptor", "metadata", "data"};

struct Mutant {
    Region region;
    std::size_t offset;
    std::string path;
};

std::string print(std::string_view program, const std::vector<std::string>& arguments) {
    static const toolchain::Llvm llvm;
    return llvm.run(program, arguments).out;
}

/// Where the bytes of each region lie in the file. Every symbol of these files is reached, but for the copy of each
/// kernel that Clang leaves for other kernels to call.
std::map<Region, std::vector<std::size_t>> regionsOf(const std::string& path, const std::string& bytes) {
    std::map<Region, std::vector<std::size_t>> regions;
    const std::vector<toolchain::Section> sections = toolchain::readCodeObject(bytes).sections;
    std::istringstream symbols(print("llvm-nm", {"--portability", "--radix=d", path}));
    std::string name;
    char type = 0;
    for (std::uint64_t address = 0, size = 0; symbols >> name >> type >> address >> size;) {
        for (const toolchain::Section& section : sections) {
            const Region region = section.holdsCode       ? Region::Code
                                  : name.ends_with(".kd") ? Region::Descriptor
                                                          : Region::Data;
            const bool isHere = address >= section.address && address < section.address + section.size;
            for (std::uint64_t i = 0; isHere && section.fileOffset && !name.starts_with("__clang") && i < size; ++i) {
                regions[region].push_back(*section.fileOffset + address - section.address + i);
            }
        }
    }
    // A note is its header of three words, its owner's name and its content.
    const std::size_t note = bytes.find(std::string("AMDGPU\0\0", 8)) - 12;
    std::uint32_t contentSize = 0;
    std::memcpy(&contentSize, &bytes[note + 4], sizeof contentSize);
    for (std::size_t i = 0; i < 20 + contentSize; ++i) {
        regions[Region::Metadata].push_back(note + i);
    }
    return regions;
}

std::vector<std::string> instructionsOf(const std::string& path) {
    const std::string text = print("llvm-objdump", {"-d", "-z", "--mattr=+real-true16", path});
    std::vector<std::string> instructions;
    for (const std::string_view line : support::linesOf(text)) {
        if (line.starts_with('\t')) {
            instructions.emplace_back(support::trimmed(line.substr(0, line.find("//"))));
        }
    }
    return instructions;
}

std::string withoutRegisterNumbers(const std::string& instruction) {
    static const std::regex vcc(R"(\bvcc(_lo|_hi)?\b)");
    static const std::regex numbered(R"(\b([vas])(\d+\b|\[\d+:\d+\]))");
    return std::regex_replace(std::regex_replace(instruction, vcc, "s"), numbered, "$1");
}

class ByteProperty : public KernelWorkspace {
protected:
    /// Why the change cannot matter, or nothing.
    static std::string excuseFor(const Mutant& mutant, const std::string& original, std::string& difference) {
        if (mutant.region == Region::Metadata) {
            const auto notesOf = [](const std::string& path) { return print("llvm-readelf", {"--notes", path}); };
            return notesOf(mutant.path) == notesOf(original) ? "the same metadata, encoded otherwise" : "";
        }
        const std::vector<std::string> before = instructionsOf(original);
        const std::vector<std::string> after = instructionsOf(mutant.path);
        const auto [old, now] = std::ranges::mismatch(before, after);
        if (mutant.region != Region::Code || before.size() != after.size()) {
            return "";
        }
        if (old == before.end()) {
            return "bits that the instruction does not use";
        }
        difference = *old + " -> " + *now;
        return withoutRegisterNumbers(*old) == withoutRegisterNumbers(*now) ? "register numbers" : "";
    }

    /// Returns the files of the changes that `check` let through.
    std::vector<std::string> expectEachChangeSeen(const std::string& original) {
        const std::size_t eachRegion = std::getenv("KERNELPIN_THOROUGH") != nullptr ? SIZE_MAX : 64;
        const std::string bytes = support::readFile(original);
        options.kernels = std::filesystem::path(original).parent_path();
        options.skipsVerification = true;
        EXPECT_TRUE(ends(accept(), 0));
        const baseline::Store store("pins");
        support::Drafts drafts("pins");
        baseline::Baseline pinned = *baseline::Store::read(baseline::Store("baselines").files().at(0)).baseline;

        std::mt19937 random(1); // NOLINT(bugprone-random-generator-seed): a failure must come back on the next run.
        std::map<std::string, Mutant> mutants;
        for (auto& [region, offsets] : regionsOf(original, bytes)) {
            std::ranges::shuffle(offsets, random);
            offsets.resize(std::min(offsets.size(), eachRegion * (region == Region::Code ? 3 : 1)));
            for (const std::size_t offset : offsets) {
                std::string changed = bytes;
                changed[offset] =
                    static_cast<char>(changed[offset] ^ (random() % 2 == 0 ? 1U << random() % 8 : 1 + random() % 255));
                pinned.id = fmt::format("{}.co", offset);
                support::writeFile("mutants/" + pinned.id, changed);
                store.draft(pinned, drafts);
                mutants[pinned.id] = {region, offset, "mutants/" + pinned.id};
            }
        }
        drafts.publish();
        options.kernels = "mutants";
        options.baselines = "pins";
        std::map<std::string, int> outcomes;
        std::vector<std::string> survivors;
        for (const report::CaseReport& each : gate::check(options).report.cases) {
            const Mutant& mutant = mutants.at(each.id);
            std::string difference;
            const std::string outcome = each.passed() ? excuseFor(mutant, original, difference) : "fails";
            const std::string_view region = regionNames.at(static_cast<std::size_t>(mutant.region));
            EXPECT_NE(outcome, "") << "byte " << mutant.offset << " of the " << region << ": " << difference;
            ++outcomes[fmt::format("{}: {}", region, outcome)];
            if (each.passed()) {
                survivors.push_back(mutant.path);
            }
        }
        for (const auto& [outcome, count] : outcomes) {
            fmt::print("{:6} {}\n", count, outcome);
        }
        EXPECT_GT(outcomes["code: fails"], 100);
        EXPECT_GT(outcomes["descriptor: fails"], 50);
        EXPECT_GT(outcomes["metadata: fails"], 50);
        return survivors;
    }
};

class CompiledBytes : public ByteProperty, public testing::WithParamInterface<const char*> {};

TEST_P(CompiledBytes, AllCountOrCannotMatter) {
    compile(R"(
__constant float table[8] = {1, 2, 3, 5, 8, 13, 21, 34};
__constant short steps[4] = {3, 0, 7, 1};
__global int variable = 5;
__attribute__((noinline)) float weigh(float x, int i) { return x * table[i & 7] + variable; }
__kernel void sum(__global float* out, __global const float* in, int n) {
    __local float shared[256];
    const int i = __builtin_amdgcn_workitem_id_x();
    float total = 0;
    for (int j = i; j < n; j += 256) total += weigh(in[j], j);
    shared[i] = total;
    __builtin_amdgcn_s_barrier();
    out[__builtin_amdgcn_workgroup_id_x() * 256 + i] = shared[255 - i] - total;
}
__kernel void gather(__global half* out, __global const half* in) {
    const int i = __builtin_amdgcn_workitem_id_x();
    if (i % 3 != 0) __builtin_store_halff(__builtin_load_halff(in + i + steps[i & 3]) * 0.3f, out + i);
})",
            "original/k.co", GetParam());
    expectEachChangeSeen("original/k.co");
}

INSTANTIATE_TEST_SUITE_P(ByteProperty, CompiledBytes,
                         testing::Values("gfx90a", "gfx942", "gfx1100", "gfx1201", "gfx1250"),
                         [](const auto& each) { return std::string(each.param); });

TEST_F(ByteProperty, WhatPassesOfAGemmStillComputesIt) {
    assembleAndLink(gemm(), "original/k.co");
    std::vector<std::string> command = expectEachChangeSeen("original/k.co");
    command.insert(command.begin(), {"verify", "-q", "original/k.co"});
    EXPECT_TRUE(ends(run(command), 0));
}

} // namespace
} // namespace kernelpin::tests
