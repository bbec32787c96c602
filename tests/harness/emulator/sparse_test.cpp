// The layouts here are those of AMD's matrix instruction calculator for gfx942 and gfx1201, of the tables in the CDNA4
// guide as rocjitsu has them for gfx950, and for gfx1250 those that hip-fpsan's authors found by probing.
#include "tests/harness/emulator/matrices.hpp"
#include "tests/harness/emulator/register_dump.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <random>

namespace kernelpin::emulator::testing {
namespace {

constexpr unsigned sparseA = 8;
constexpr unsigned sparseB = 16;
constexpr unsigned firstOfIndices = 32;
constexpr unsigned sparseD = 34;
constexpr Format i32{32, 0, 0};
constexpr Format i4{4, 0, 0};

struct Slot {
    unsigned group;
    unsigned item;
};

struct Sparse {
    Target target;
    std::string mnemonic;
    unsigned size;
    unsigned depth;
    Format a;
    Format b;
    Format d;
    unsigned lanes = 32;
    Format c = d;

    bool isSmfmac() const { return mnemonic.starts_with("v_smfmac"); }
    unsigned groups() const { return lanes / size; }
    unsigned registers(const Format& type, unsigned columns) const {
        return std::max(size * columns * type.bits / 32 / lanes, 1U);
    }
    unsigned indexBits() const { return registers(a, depth / 2) * 64 / a.bits; }

    /// Where the two elements of A lie that stand for k = 4 * quad to 4 * quad + 3, counted in pairs.
    Slot pairSlot(unsigned quad) const {
        if (target == Target::Gfx1250) {
            return {quad % 2, quad / 2};
        }
        const unsigned perLane = indexBits() / 4;
        if (isSmfmac() || (lanes == 64 && a.bits == 16)) {
            return {quad / perLane, quad % perLane};
        }
        if (a.bits == 16) {
            return {quad / 2 % 2, quad / 4 * 2 + quad % 2};
        }
        const unsigned perHalf = depth / 8;
        return {quad / perHalf + quad % perHalf / perLane * 2, quad % perLane};
    }

    /// Counted in nibbles.
    Slot indexSlot(unsigned quad) const {
        const unsigned perLane = indexBits() / 4;
        return target == Target::Gfx1250 ? Slot{quad / perLane, quad % 2 * perLane / 2 + quad % perLane / 2}
                                         : pairSlot(quad);
    }

    Slot slotOfB(unsigned k) const {
        if (isSmfmac()) {
            const unsigned run = 128 / b.bits;
            return {k / run % groups(), k / (run * groups()) * run + k % run};
        }
        if (lanes == 64 && depth == 32 && b.bits == 4) {
            return {k / 16 + k / 8 % 2 * 2, k % 8};
        }
        return {pairSlot(k / 4).group, 4 * pairSlot(k / 4).item + k % 4};
    }

    Slot resultSlot(unsigned i) const {
        if (isSmfmac()) {
            return {i / 4 % groups(), i / (4 * groups()) * 4 + i % 4};
        }
        return lanes == 32 ? Slot{i / 8, i % 8} : Slot{i / 8 + i / 4 % 2 * 2, i % 4};
    }
};

std::vector<Sparse> everySparse() {
    using namespace format;
    std::vector<Sparse> all;
    const auto addFamily = [&](Target target, unsigned lanes, unsigned size, unsigned halves, unsigned bytes) {
        const bool isSmfmac = isIn(target, isa::gfx9);
        const auto add = [&](const std::string& result, unsigned depth, const std::string& factors, Format a, Format b,
                             Format d) {
            all.push_back(
                {target,
                 fmt::format("v_{0}_{1}_{2}x{2}x{3}_{4}", isSmfmac ? "smfmac" : "swmmac", result, size, depth, factors),
                 size, depth, a, b, d, lanes});
        };
        for (const auto& [name, type] : {std::pair{"f16", f16}, std::pair{"bf16", bf16}}) {
            add("f32", halves, name, type, type, f32);
            if (!isSmfmac) {
                add(name, halves, name, type, type, type);
            }
        }
        add("i32", bytes, isSmfmac ? "i8" : "iu8", i8, i8, i32);
        const bool isFnuz = target == Target::Gfx942;
        const std::array types{std::pair{"fp8", isFnuz ? fp8Fnuz : fp8Ocp},
                               std::pair{"bf8", isFnuz ? bf8Fnuz : bf8Ocp}};
        for (const auto& [nameA, a] : types) {
            for (const auto& [nameB, b] : types) {
                add("f32", bytes, fmt::format("{}_{}", nameA, nameB), a, b, f32);
                if (target == Target::Gfx1250) {
                    add("f16", bytes, fmt::format("{}_{}", nameA, nameB), a, b, f16);
                }
            }
        }
        if (target == Target::Gfx1201) {
            add("i32", 32, "iu4", i4, i4, i32);
            add("i32", 64, "iu4", i4, i4, i32);
        }
    };
    for (const unsigned size : {16, 32}) {
        addFamily(Target::Gfx942, 64, size, 512 / size, 1024 / size);
        addFamily(Target::Gfx950, 64, size, 512 / size, 1024 / size);
        addFamily(Target::Gfx950, 64, size, 1024 / size, 2048 / size);
    }
    addFamily(Target::Gfx1201, 32, 16, 32, 32);
    addFamily(Target::Gfx1201, 64, 16, 32, 32);
    addFamily(Target::Gfx1250, 32, 16, 64, 128);
    all.push_back({Target::Gfx1250, "v_swmmac_bf16f32_16x16x64_bf16", 16, 64, bf16, bf16, bf16, 32, f32});
    return all;
}

/// Code is decoded as for a wave of 32, where LLVM knows no index_key above 1, and none with 64 elements of 4 bits.
unsigned mostKeys(const Sparse& sparse) {
    return sparse.depth == 32 ? 2 : 1;
}

/// Random matrices, so small that every type holds every sum exactly. The indices are in the last set that there is.
struct SparseProblem {
    Sparse sparse;
    RegisterDump input{sparseA, sparseD + sparse.registers(sparse.c, sparse.size) - sparseA, sparse.lanes};
    RegisterDump answer{sparseD, sparse.registers(sparse.d, sparse.size), sparse.lanes};
    unsigned indexSet = std::clamp(32 / sparse.indexBits(), 1U, sparse.isSmfmac() ? 4U : mostKeys(sparse)) - 1;

    /// The odd products of each sum are taken `oddSign` times.
    explicit SparseProblem(Sparse tested, int oddSign = 1) : sparse(std::move(tested)) {
        std::mt19937 random(sparse.depth);
        const auto put = [&](RegisterDump& dump, unsigned base, Slot slot, unsigned index, const Format& type,
                             int value) {
            dump.put(base, slot.group * sparse.size + index, slot.item * type.bits, type.bits,
                     type.bias == 0 ? value : type.encode(value));
            return value;
        };
        const auto draw = [&](unsigned base, Slot slot, unsigned index, const Format& type) {
            return put(input, base, slot, index, type, static_cast<int>(random() % 5) - 2);
        };
        std::ranges::generate(input.dwords, random);
        std::vector<int> b(std::size_t{sparse.depth} * sparse.size);
        for (unsigned at = 0; at < b.size(); ++at) {
            b[at] = draw(sparseB, sparse.slotOfB(at / sparse.size), at % sparse.size, sparse.b);
        }
        for (unsigned i = 0; i < sparse.size; ++i) {
            std::vector<int> sums(sparse.size);
            for (unsigned term = 0; term < sparse.depth / 2; ++term) {
                const Slot pair = sparse.pairSlot(term / 2);
                const Slot index = sparse.indexSlot(term / 2);
                const int a = draw(sparseA, {pair.group, 2 * pair.item + term % 2}, i, sparse.a);
                const unsigned k =
                    term / 2 * 4 + input.get(firstOfIndices, index.group * sparse.size + i,
                                             indexSet * sparse.indexBits() + 4 * index.item + term % 2 * 2, 2);
                for (unsigned j = 0; j < sparse.size; ++j) {
                    sums[j] += a * b[k * sparse.size + j] * (term % 2 == 0 ? 1 : oddSign);
                }
            }
            for (unsigned j = 0; j < sparse.size; ++j) {
                put(answer, sparseD, sparse.resultSlot(i), j, sparse.d,
                    sums[j] + draw(sparseD, sparse.resultSlot(i), j, sparse.c));
            }
        }
    }

    TestKernel kernel(const std::string& modifiers = "", const std::string& before = "") const {
        const bool needsSigns = !sparse.isSmfmac() && sparse.a.bias == 0;
        return kernelAround(
            sparse.target, input,
            fmt::format("{}\n{} {}, {}, {}, {} {} {} {}", before, sparse.mnemonic,
                        vgprs(sparseD, sparse.registers(sparse.c, sparse.size)),
                        vgprs(sparseA, sparse.registers(sparse.a, sparse.depth / 2)),
                        vgprs(sparseB, sparse.registers(sparse.b, sparse.depth)),
                        vgprs(firstOfIndices, (sparse.indexBits() + 31) / 32),
                        indexSet == 0 ? "" : fmt::format("{}:{}", sparse.isSmfmac() ? "abid" : "index_key", indexSet),
                        needsSigns ? "neg_lo:[1,1,0]" : "", modifiers),
            answer);
    }

    Launch launch() const { return launchFor(input, answer); }
};

Sparse named(const std::string& mnemonic) {
    const std::vector<Sparse> all = everySparse();
    return *std::ranges::find(all, mnemonic, &Sparse::mnemonic);
}

VALUE_TEST(EmulatorSparse, EveryInstructionMultipliesInItsLayout) {
    std::vector<SparseProblem> problems;
    std::vector<TestKernel> kernels;
    for (const Sparse& sparse : everySparse()) {
        kernels.push_back(problems.emplace_back(sparse).kernel());
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < problems.size(); ++index) {
        SCOPED_TRACE(fmt::format("{} in {} lanes", problems[index].sparse.mnemonic, problems[index].sparse.lanes));
        expectOutput(programs[index], problems[index].launch(), problems[index].answer.dwords);
    }
}

VALUE_TEST(EmulatorSparse, NegationGoesByTheTermAndNotByTheChosenElement) {
    const SparseProblem problem(named("v_swmmac_f32_16x16x32_f16"), -1);
    expectOutput(problem.kernel("neg_hi:[0,1,0]"), problem.launch(), problem.answer.dwords);
    expectOutput(problem.kernel("neg_lo:[1,1,0] neg_hi:[1,0,0]"), problem.launch(), problem.answer.dwords);
}

TEST(EmulatorSparse, OnlyWhatTheIndicesChooseCanSpoilAResult) {
    // Every index is 0 or 1, so only the even registers of B count. Lane 21 has a part of row and column 5.
    SparseProblem problem(named("v_smfmac_f32_16x16x32_f16"));
    for (unsigned lane = 0; lane < 64; ++lane) {
        problem.input.put(firstOfIndices, lane, 0, 32, 0x4444'4444);
        problem.input.put(sparseB + 3, lane, 0, 32, 0x7E00'7C00);
    }
    const auto spoiling = [&](unsigned number) {
        return run(problem.kernel("", fmt::format("v_writelane_b32 v{}, s30, 21\ns_nop 4", number)), problem.launch());
    };
    const Result unchosen = spoiling(sparseB + 1);
    EXPECT_EQ(unchosen.findings(), "");
    EXPECT_THAT(unchosen.output, ::testing::Each(::testing::Truly(
                                     [](std::uint32_t bits) { return std::isfinite(std::bit_cast<float>(bits)); })));
    EXPECT_EQ(spoiling(sparseB).kinds(), std::vector(4, FindingKind::Poison));
    for (const unsigned number : {sparseA, firstOfIndices}) {
        const Result result = spoiling(number);
        ASSERT_EQ(result.kinds(), std::vector{FindingKind::Poison});
        EXPECT_THAT(result.outcome.findings[0].site.text, ::testing::HasSubstr(fmt::format("v{},", sparseD + 1)));
        EXPECT_EQ(result.outcome.findings[0].lane, 16U);
    }
}

TEST(EmulatorSparse, AZeroMakesItsIndexImmaterial) {
    SparseProblem problem(named("v_smfmac_f32_16x16x32_f16"));
    const Program program =
        assemble(problem.kernel("", fmt::format("v_writelane_b32 v{}, s30, 21\ns_nop 4", firstOfIndices)));
    EXPECT_THAT(run(program, problem.launch()).kinds(), ::testing::Contains(FindingKind::Poison));
    for (unsigned slot = 0; slot < 4; ++slot) {
        problem.input.put(sparseA, 21, 16 * slot, 16, 0);
    }
    EXPECT_EQ(run(program, problem.launch()).findings(), "");
    problem.input.put(sparseB, 16, 0, 16, 0x7C00);
    EXPECT_THAT(run(program, problem.launch()).kinds(), ::testing::Contains(FindingKind::Poison));
}

TEST(EmulatorSparse, AnIntegerZeroCancelsPoison) {
    SparseProblem problem(named("v_swmmac_i32_16x16x32_iu8"));
    const Program program = assemble(problem.kernel("", fmt::format("v_writelane_b32 v{}, s30, 21", sparseB)));
    EXPECT_THAT(run(program, problem.launch()).kinds(), ::testing::Contains(FindingKind::Poison));
    for (unsigned lane = 16; lane < 32; ++lane) {
        problem.input.put(sparseA, lane, 0, 16, 0);
    }
    EXPECT_EQ(run(program, problem.launch()).findings(), "");
}

} // namespace
} // namespace kernelpin::emulator::testing
