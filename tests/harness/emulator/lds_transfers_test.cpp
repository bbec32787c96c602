// The ways into and out of LDS other than plain reads and writes.
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(LoadsToLds, GiveANarrowLoadAWholeDword) {
    const Result result = run({R"(s_mov_b32 m0, 0
                                  s_nop 0
                                  buffer_load_ushort v1, s[4:7], 0 offen lds
                                  s_waitcnt vmcnt(0)
                                  ds_read_b32 v2, v1
                                  s_waitcnt lgkmcnt(0)
                                  buffer_store_dword v2, v1, s[8:11], 0 offen)"},
                              {.input = {0x1234'8765, 0xFFFF'0001}, .threads = 3, .outputDwords = 3});
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(0x8765, 1, 0));
}

TEST(StoresFromLds, AddTheirOffsetToBothAddressesAndNeedTheirDataWaitedFor) {
    const std::string store = "s_and_b32 s9, s9, 0xffff\nglobal_store_async_from_lds_b32 v1, v1, s[8:9] offset:4";
    const auto programs = assemble({{"ds_store_b32 v1, v0 offset:4\ns_wait_dscnt 0\n" + store, Target::Gfx1250},
                                    {"ds_store_b32 v1, v0 offset:4\n" + store, Target::Gfx1250}});
    const Launch launch{.threads = 3, .outputDwords = 4, .zeroesOutput = true};
    const Result result = run(programs[0], launch);
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(0, 0, 1, 2));
    EXPECT_THAT(run(programs[1], launch).kinds(), ElementsAre(FindingKind::MissingWait));
}

struct Transpose {
    Target target;
    const char* mnemonic;
    unsigned dwords;
    unsigned bits;
    std::vector<unsigned> sourcesOfLane29; ///< The lane that read each of its elements.
};

/// Each lane reads the 16 bytes that it took from the input.
TestKernel transposing(const Transpose& read, const char* before = "") {
    const bool isGfx950 = read.target == Target::Gfx950;
    return {fmt::format(R"(v_lshlrev_b32 v1, 4, v0
                           buffer_load_{0} v[4:7], v1, s[4:7], {1} offen
                           {2}
                           ds_{3}_b128 v1, v[4:7]
                           {4}
                           {5} v[4:{6}], v1
                           {2}
                           buffer_store_{0} v[4:7], v1, s[8:11], {1} offen)",
                        isGfx950 ? "dwordx4" : "b128", isGfx950 ? "0" : "null",
                        isGfx950 ? "s_waitcnt 0" : "s_wait_loadcnt_dscnt 0", isGfx950 ? "write" : "store", before,
                        read.mnemonic, 3 + read.dwords),
            read.target};
}

unsigned fieldOf(const std::vector<std::uint32_t>& dwords, unsigned lane, unsigned element, unsigned bits) {
    const unsigned first = 128 * lane + element * bits;
    return (std::uint64_t{dwords[first / 32 + 1]} << 32 | dwords[first / 32]) >> first % 32 & ((1U << bits) - 1);
}

TEST(TransposingReads, GatherOneElementFromEachOfSeveralLanes) {
    const std::vector<unsigned> secondSixteen{16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const Transpose reads[] = {
        {Target::Gfx950, "ds_read_b64_tr_b16", 2, 16, {19, 23, 27, 31}},
        {Target::Gfx950, "ds_read_b64_tr_b8", 2, 8, {17, 19, 21, 23, 25, 27, 29, 31}},
        {Target::Gfx950, "ds_read_b96_tr_b6", 3, 6, secondSixteen},
        {Target::Gfx950, "ds_read_b64_tr_b4", 2, 4, secondSixteen},
        {Target::Gfx1250, "ds_load_tr16_b128", 4, 16, {24, 25, 26, 27, 28, 29, 30, 31}},
        {Target::Gfx1250, "ds_load_tr8_b64", 2, 8, {20, 21, 22, 23, 28, 29, 30, 31}},
        {Target::Gfx1250, "ds_load_tr6_b96", 3, 6, {4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 28, 29, 30, 31}},
        {Target::Gfx1250, "ds_load_tr4_b64", 2, 4, {8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31}},
    };
    std::vector<TestKernel> kernels;
    std::ranges::transform(reads, std::back_inserter(kernels), [](const Transpose& read) { return transposing(read); });
    const std::vector<Program> programs = assemble(kernels);
    std::vector<std::uint32_t> input = counting(256);
    std::ranges::transform(input, input.begin(), [](std::uint32_t n) { return (n * n + 1) * 0x9E37'79B1; });
    for (std::size_t i = 0; i < programs.size(); ++i) {
        const Result result = run(programs[i], {.input = input});
        const std::vector<unsigned>& sources = reads[i].sourcesOfLane29;
        ASSERT_EQ(result.findings(), "") << reads[i].mnemonic;
        for (unsigned element = 0; element < sources.size(); ++element) {
            EXPECT_EQ(fieldOf(result.output, 29, element, reads[i].bits),
                      fieldOf(input, sources[element], 29 % sources.size(), reads[i].bits))
                << reads[i].mnemonic;
        }
    }
}

TEST(TransposingReads, NeedEveryLaneAndAlignedAddresses) {
    const Transpose read{Target::Gfx950, "ds_read_b64_tr_b16", 2};
    EXPECT_THAT(run(transposing(read), {.input = counting(256), .threads = 63}).kinds(),
                ElementsAre(FindingKind::Illegal));
    EXPECT_THAT(run(transposing(read, "v_add_u32 v1, 4, v1"), {.input = counting(256)}).kinds(),
                ElementsAre(FindingKind::Misaligned));
    const Transpose sixBits{Target::Gfx1250, "ds_load_tr6_b96", 3};
    EXPECT_THAT(run(transposing(sixBits, "v_add_nc_u32 v1, 4, v1"), {.input = counting(256)}).kinds(),
                ElementsAre(FindingKind::Misaligned));
}

/// A tile of dwords, from a tensor whose rows are 8 apart.
struct Tile {
    unsigned tensorColumns = 8;
    unsigned tensorRows = 4;
    unsigned columns = 4;
    unsigned rows = 2;
    std::uint32_t flags = 0;
    std::uint32_t ldsAddress = 0;
    unsigned ldsStep = 0;
    unsigned repetitions = 1;

    static constexpr std::uint32_t iterates = 1 << 19;
    static constexpr std::uint32_t padsOneDwordInFour = 1 << 20 | 1 << 22;

    /// Fills s[12:31]. `base` is the first of the pair that holds the tensor's address.
    std::string descriptor(unsigned base = 4) const {
        constexpr std::uint32_t dwordElements = 2 << 16;
        constexpr std::uint32_t stride = 8;
        const std::uint32_t words[] = {1,
                                       ldsAddress,
                                       0,
                                       0,
                                       flags | dwordElements,
                                       tensorColumns << 16,
                                       tensorRows << 16,
                                       columns << 16,
                                       rows,
                                       stride,
                                       0,
                                       0,
                                       0,
                                       ldsStep,
                                       stride * rows,
                                       (repetitions - 1) << 16,
                                       0,
                                       0,
                                       0,
                                       0};
        std::string text;
        for (unsigned i = 0; i < std::size(words); ++i) {
            text += fmt::format("s_mov_b32 s{}, {}\n", 12 + i, words[i]);
        }
        return text + fmt::format("s_mov_b32 s14, s{}\ns_and_b32 s15, s{}, 0xffff\ns_or_b32 s15, s15, 0x80000000\n",
                                  base, base + 1);
    }
};

const std::string loadTile = "tensor_load_to_lds s[12:15], s[16:23], s[24:27], s[28:31]\n";
const std::string copyOut = "ds_load_b32 v2, v1\ns_wait_dscnt 0\nbuffer_store_b32 v2, v1, s[8:11], null offen\n";
const std::string barrier = "s_barrier_signal -1\ns_barrier_wait -1\n";

/// LDS starts as 99s, and its first `dwords` are the output.
Result moveTile(const Tile& tile, unsigned dwords, unsigned inputDwords = 32) {
    return run({tile.descriptor() + "v_mov_b32 v2, 99\nds_store_b32 v1, v2\ns_wait_dscnt 0\n" + loadTile +
                    "s_wait_tensorcnt 0\n" + copyOut,
                Target::Gfx1250},
               {.input = counting(inputDwords), .threads = dwords, .outputDwords = dwords});
}

TEST(TensorMover, PadsAndFillsWithZeros) {
    const Result result = moveTile(
        {.tensorColumns = 3, .tensorRows = 2, .rows = 3, .flags = Tile::padsOneDwordInFour, .ldsAddress = 4}, 16);
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(99, 0, 1, 2, 0, 99, 8, 9, 10, 0, 99, 0, 0, 0, 0, 99));
}

TEST(TensorMover, RepeatsInIterateMode) {
    Tile tile{.columns = 2, .flags = Tile::iterates, .ldsStep = 5, .repetitions = 2};
    const Result result = moveTile(tile, 10);
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(0, 1, 8, 9, 99, 16, 17, 24, 25, 99));

    tile.tensorRows = 3;
    EXPECT_THAT(moveTile(tile, 10).kinds(), ElementsAre(FindingKind::Poison));
    EXPECT_THAT(moveTile(tile, 7, 24).kinds(), ElementsAre(FindingKind::OutOfBounds));
}

TEST(TensorMover, StaysWithinLdsAndItsModel) {
    constexpr std::uint32_t atomicBarrier = 1 << 18;
    EXPECT_THAT(moveTile({.ldsAddress = 4096 - 28}, 8).kinds(), ElementsAre(FindingKind::ResourceLimit));
    EXPECT_THAT(moveTile({.columns = 0xFFFF, .rows = 0xFFFF}, 8).kinds(), ElementsAre(FindingKind::ResourceLimit));
    EXPECT_THAT(moveTile({.flags = atomicBarrier}, 8).kinds(), ElementsAre(FindingKind::NotModelled));
}

TEST(TensorMover, NeedsAWaitAndThenABarrier) {
    const auto kernel = [](const std::string& byLoader, const std::string& byAll) {
        return TestKernel{Tile{.columns = 64, .rows = 1}.descriptor() +
                              "s_bfe_u32 s3, ttmp8, 0x50019\ns_cmp_eq_u32 s3, 0\ns_cbranch_scc0 loaded\n" + loadTile +
                              byLoader + "\nloaded:\n" + byAll + copyOut,
                          Target::Gfx1250};
    };
    const auto programs =
        assemble({kernel("s_wait_tensorcnt 0", barrier), kernel("s_wait_tensorcnt 0", ""),
                  kernel("s_wait_tensorcnt 1", barrier), kernel("", barrier + "s_wait_tensorcnt 0\n")});
    const Launch launch{.input = counting(8)};
    EXPECT_EQ(run(programs[0], launch).findings(), "");
    EXPECT_THAT(run(programs[1], launch).kinds(), ElementsAre(FindingKind::LdsRace));
    EXPECT_THAT(run(programs[2], launch).findings(), HasSubstr("s_wait_tensorcnt 0 is needed"));
    EXPECT_THAT(run(programs[3], launch).kinds(), ElementsAre(FindingKind::LdsRace));
}

TEST(TensorMover, StoresOnlyWhatLiesInTheTensor) {
    const std::string store =
        Tile{.tensorColumns = 3}.descriptor(8) + "ds_store_b32 v1, v0\n{}\ntensor_store_from_lds s[12:15], s[16:23]";
    const auto programs = assemble({{fmt::format(fmt::runtime(store), "s_wait_dscnt 0"), Target::Gfx1250},
                                    {fmt::format(fmt::runtime(store), ""), Target::Gfx1250}});
    const Launch launch{.threads = 8, .outputDwords = 12, .zeroesOutput = true};
    const Result result = run(programs[0], launch);
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(0, 1, 2, 0, 0, 0, 0, 0, 4, 5, 6, 0));
    EXPECT_THAT(run(programs[1], launch).kinds(), Contains(FindingKind::MissingWait));
}

} // namespace
} // namespace kernelpin::emulator::testing
