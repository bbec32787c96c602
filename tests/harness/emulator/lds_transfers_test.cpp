// The ways into and out of LDS other than plain reads and writes.
#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// LDS starts as 99s, and two lanes output four dwords each.
TestKernel showingLds(Target target, const std::string& copy) {
    return memoryKernel(target, fmt::format(R"(.irp r,4,5,6,7
                                               v_mov_b32 v\r, 99
                                               .endr
                                               v_lshlrev_b32 v2, 4, v0
                                               ds_write_b128 v2, v[4:7]
                                               s_mov_b32 m0, 0
                                               WAIT
                                               {}
                                               WAIT
                                               ds_read_b128 v[4:7], v2
                                               WAIT
                                               buffer_store_dwordx4 v[4:7], v2, s[8:11], ZERO offen)",
                                            copy));
}

const Launch twoLanes{.input = {0x1234'8785, 1, 2, 3, 4, 5, 6, 7}, .threads = 2};

VALUE_TEST(LoadsToLds, GiveEachLaneOneDwordOrFour) {
    const std::pair<std::string, Dwords> loads[] = {
        {"ubyte", {0x85, 4}},         {"sbyte", {0xFFFF'FF85, 4}}, {"ushort", {0x8785, 4}},
        {"sshort", {0xFFFF'8785, 4}}, {"dword", {0x1234'8785, 4}}, {"dwordx3", {0x1234'8785, 1, 2, 99, 4, 5, 6}},
        {"dwordx4", twoLanes.input}};
    std::vector<ValueCase> cases;
    for (auto [width, expected] : loads) {
        std::vector<std::string> forms{"buffer_load_" + width + " v2, s[4:7], 0 offen lds",
                                       "global_load_lds_" + width + " v2, s[12:13]"};
        if (expected.size() == 2) {
            forms.push_back("buffer_load_dword v3, v2, s[4:7], 0 offen\nWAIT\nscratch_store_dword off, v3, off\n"
                            "scratch_load_lds_" +
                            width + " off, off");
        }
        expected.resize(8, 99);
        for (const std::string& form : forms) {
            cases.push_back({showingLds(Target::Gfx950, form), twoLanes, expected});
        }
    }
    expectOutputs(cases);
}

VALUE_TEST(AsyncCopies, MoveExactlyTheirBytesBetweenTwoAddresses) {
    const std::pair<unsigned, Dwords> loads[] = {{8, {0x85, 99, 99, 99, 4, 99, 99, 99}},
                                                 {32, {0x1234'8785, 99, 99, 99, 4, 99, 99, 99}},
                                                 {64, {0x1234'8785, 1, 99, 99, 4, 5, 99, 99}},
                                                 {128, twoLanes.input}};
    std::vector<ValueCase> cases;
    for (const auto& [bits, expected] : loads) {
        for (const char* family : {"global", "cluster"}) {
            const std::string load =
                fmt::format("{}_load_async_to_lds_b{} v2, v2, s[12:13]\ns_wait_asynccnt 0", family, bits);
            cases.push_back({showingLds(Target::Gfx1250, load), twoLanes, expected});
        }
        Dwords stored(4);
        std::fill_n(stored.begin(), (bits + 31) / 32, 99);
        const std::string store = fmt::format("global_store_async_from_lds_b{} v2, v2, s[14:15]\ns_endpgm", bits);
        cases.push_back({showingLds(Target::Gfx1250, store), {.threads = 1, .zeroesOutput = true}, stored});
    }
    // The second lane's addresses are both far out of range.
    cases.push_back(
        {showingLds(Target::Gfx1250, "v_lshlrev_b32 v3, 30, v0\n"
                                     "global_load_async_to_lds_b32 v3, v3, s[12:13] offset:4\ns_wait_asynccnt 0"),
         twoLanes,
         {99, 1, 99, 99, 99, 99, 99, 99}});
    expectOutputs(cases);
}

TEST(AsyncCopies, NeedTheirOwnCounterAndTheirOwnBitOfAMask) {
    const auto kinds = [](const std::string& copy) { return run(showingLds(Target::Gfx1250, copy), twoLanes).kinds(); };
    EXPECT_THAT(kinds("global_load_async_to_lds_b32 v2, v2, s[12:13]"), ElementsAre(FindingKind::MissingWait));
    EXPECT_THAT(kinds("s_mov_b32 m0, 2\ncluster_load_async_to_lds_b32 v2, v2, s[12:13]"),
                ElementsAre(FindingKind::NotModelled));
}

TEST(LdsAddresses, SwitchALaneOffOnlyIfThePolicyAllows) {
    const Program program = assemble(TestKernel{"v_sub_u32 v2, 8, v1\nds_read_b32 v2, v2"});
    EXPECT_EQ(run(program).findings(), "");
    EXPECT_THAT(run(program, {.policy = {.forbidsSwitchedOffLds = true}}).findings(), HasSubstr("LDS address -4"));
}

VALUE_TEST(LdsCounters, MoveByTheNumberOfActiveLanes) {
    std::vector<ValueCase> cases;
    for (const Target target : {Target::Gfx942, Target::Gfx1201}) {
        // Before gfx12, M0 adds to the address.
        const std::string counted =
            fmt::format("s_mov_b32 m0, 4\ns_nop 0\nds_append v3 offset:{0}\nWAIT\nds_write_b32 v2, v3\n"
                        "ds_consume v3 offset:{1}",
                        target == Target::Gfx942 ? 4 : 8, target == Target::Gfx942 ? 8 : 12);
        cases.push_back({showingLds(target, "v_mov_b32 v3, 50\nds_write_b32 v2, v3 offset:8\n" + counted),
                         twoLanes,
                         {50, 99, 52, 97, 50, 99, 50, 99}});
    }
    expectOutputs(cases);
}

VALUE_TEST(LdsAtomics, TakeTheLanesOfOneAddressInTurn) {
    expectOutput(memoryKernel(Target::Gfx1100, R"(v_mov_b32 v2, 0
                                                  ds_write_b32 v2, v2
                                                  ds_add_rtn_u32 v3, v2, v1
                                                  WAIT
                                                  buffer_store_dword v3, v1, s[8:11], ZERO offen)"),
                 {.threads = 5, .outputDwords = 5}, {0, 0, 4, 12, 24});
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
    return memoryKernel(read.target, fmt::format(R"(v_lshlrev_b32 v1, 4, v0
                                                    buffer_load_dwordx4 v[4:7], v1, s[4:7], ZERO offen
                                                    WAIT
                                                    ds_write_b128 v1, v[4:7]
                                                    {}
                                                    {} v[4:{}], v1{}
                                                    WAIT
                                                    buffer_store_dwordx4 v[4:7], v1, s[8:11], ZERO offen)",
                                                 before, read.mnemonic, 3 + read.dwords,
                                                 read.mnemonic[0] == 'g' ? ", s[12:13]" : ""));
}

unsigned fieldOf(const std::vector<std::uint32_t>& dwords, unsigned lane, unsigned element, unsigned bits) {
    const unsigned first = 128 * lane + element * bits;
    return (std::uint64_t{dwords[first / 32 + 1]} << 32 | dwords[first / 32]) >> first % 32 & ((1U << bits) - 1);
}

VALUE_TEST(TransposingReads, GatherOneElementFromEachOfSeveralLanes) {
    const std::vector<unsigned> secondSixteen{16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31};
    const std::vector<unsigned> lastEight(secondSixteen.begin() + 8, secondSixteen.end());
    const Transpose reads[] = {
        {Target::Gfx950, "ds_read_b64_tr_b16", 2, 16, {19, 23, 27, 31}},
        {Target::Gfx950, "ds_read_b64_tr_b8", 2, 8, {17, 19, 21, 23, 25, 27, 29, 31}},
        {Target::Gfx950, "ds_read_b96_tr_b6", 3, 6, secondSixteen},
        {Target::Gfx950, "ds_read_b64_tr_b4", 2, 4, secondSixteen},
        {Target::Gfx1250, "ds_load_tr16_b128", 4, 16, lastEight},
        {Target::Gfx1250, "ds_load_tr8_b64", 2, 8, {20, 21, 22, 23, 28, 29, 30, 31}},
        {Target::Gfx1250, "ds_load_tr6_b96", 3, 6, {4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 28, 29, 30, 31}},
        {Target::Gfx1250, "ds_load_tr4_b64", 2, 4, {8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31}},
        {Target::Gfx1201, "global_load_tr_b128", 4, 16, lastEight},
        {Target::Gfx1201, "global_load_tr_b64", 2, 8, lastEight},
        {Target::Gfx1250, "global_load_tr16_b128", 4, 16, lastEight},
        {Target::Gfx1250, "global_load_tr8_b64", 2, 8, lastEight},
        {Target::Gfx1250, "global_load_tr6_b96", 3, 6, {4, 5, 6, 7, 12, 13, 14, 15, 20, 21, 22, 23, 28, 29, 30, 31}},
        {Target::Gfx1250, "global_load_tr4_b64", 2, 4, {8, 9, 10, 11, 12, 13, 14, 15, 24, 25, 26, 27, 28, 29, 30, 31}},
    };
    std::vector<TestKernel> kernels;
    std::ranges::transform(reads, std::back_inserter(kernels), [](const Transpose& read) { return transposing(read); });
    const std::vector<Program> programs = assemble(kernels);
    const Dwords input = scrambled(256);
    for (std::size_t i = 0; i < programs.size(); ++i) {
        checkOutput(programs[i], {.input = input}, [&](const Dwords& output) {
            const std::vector<unsigned>& sources = reads[i].sourcesOfLane29;
            for (unsigned element = 0; element < sources.size(); ++element) {
                EXPECT_EQ(fieldOf(output, 29, element, reads[i].bits),
                          fieldOf(input, sources[element], 29 % sources.size(), reads[i].bits))
                    << reads[i].mnemonic;
            }
        });
    }
}

VALUE_TEST(TransposingReads, GiveTheUpperLanesOfAWideWaveTheSecondHalf) {
    // Half h of lane l is 8 l + h. The upper lanes' addresses are beyond the input, and are not used.
    Dwords input = counting(128);
    std::ranges::transform(input, input.begin(), [](std::uint32_t n) { return (2 * n + 1) << 16 | 2 * n; });
    const TestKernel kernel = memoryKernel(Target::Gfx1201, R"(v_lshlrev_b32 v1, 4, v0
                                                               global_load_tr_b128 v[4:5], v1, s[12:13]
                                                               WAIT
                                                               v_lshlrev_b32 v1, 3, v0
                                                               buffer_store_b64 v[4:5], v1, s[8:11], null offen)",
                                           ".amdhsa_wavefront_size32 0");
    checkOutput(kernel, {input}, [](const Dwords& output) {
        EXPECT_THAT(std::span(output).subspan(2 * 9, 2), ElementsAre(73 << 16 | 65, 89 << 16 | 81));
        EXPECT_THAT(std::span(output).subspan(2 * 41, 2), ElementsAre(105 << 16 | 97, 121 << 16 | 113));
    });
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
const std::string copyOutOfLds = "ds_load_b32 v2, v1\ns_wait_dscnt 0\nbuffer_store_b32 v2, v1, s[8:11], null offen\n";
const std::string barrier = "s_barrier_signal -1\ns_barrier_wait -1\n";

/// LDS starts as 99s, and its first `dwords` are the output.
TestKernel loading(const Tile& tile, const std::string& changes = "") {
    return {tile.descriptor() + changes + "v_mov_b32 v2, 99\nds_store_b32 v1, v2\ns_wait_dscnt 0\n" + loadTile +
                "s_wait_tensorcnt 0\n" + copyOutOfLds,
            Target::Gfx1250};
}

Result moveTile(const Tile& tile, unsigned dwords, unsigned inputDwords = 32) {
    return run(loading(tile), {.input = counting(inputDwords), .threads = dwords, .outputDwords = dwords});
}

VALUE_TEST(TensorMover, PadsAndFillsWithZeros) {
    expectOutput(
        loading({.tensorColumns = 3, .tensorRows = 2, .rows = 3, .flags = Tile::padsOneDwordInFour, .ldsAddress = 4}),
        {.input = counting(32), .threads = 16, .outputDwords = 16},
        {99, 0, 1, 2, 0, 99, 8, 9, 10, 0, 99, 0, 0, 0, 0, 99});
}

VALUE_TEST(TensorMover, GathersRowsByIndicesOfEitherSize) {
    const Tile tile{.columns = 2, .rows = 3};
    const Launch launch{counting(32), 7};
    const Dwords rows{24, 25, 0, 0, 8, 9, 99};
    expectOutputs(
        {{loading(tile, "s_mov_b32 s12, 0x80000001\ns_mov_b32 s24, 0x40003\ns_mov_b32 s25, 1\n"), launch, rows},
         {loading(tile, "s_mov_b32 s12, 0xc0000001\ns_mov_b32 s24, 3\ns_mov_b32 s25, 4\ns_mov_b32 s26, 1\n"), launch,
          rows}});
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
    constexpr std::uint32_t otherWorkgroup = 2;
    EXPECT_THAT(moveTile({.ldsAddress = 4096 - 28}, 8).kinds(), ElementsAre(FindingKind::ResourceLimit));
    EXPECT_THAT(moveTile({.columns = 0xFFFF, .rows = 0xFFFF}, 8).kinds(), ElementsAre(FindingKind::ResourceLimit));
    EXPECT_THAT(moveTile({.flags = otherWorkgroup}, 8).kinds(), ElementsAre(FindingKind::NotModelled));
}

TEST(TensorMover, NeedsAWaitAndThenABarrier) {
    const auto kernel = [](const std::string& byLoader, const std::string& byAll) {
        return TestKernel{Tile{.columns = 64, .rows = 1}.descriptor() +
                              "s_bfe_u32 s3, ttmp8, 0x50019\ns_cmp_eq_u32 s3, 0\ns_cbranch_scc0 loaded\n" + loadTile +
                              byLoader + "\nloaded:\n" + byAll + copyOutOfLds,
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

VALUE_TEST(BarriersInLds, HandACopyToTheWavesThatSawItsPhaseEnd) {
    // The barrier at byte 512 expects one arrival. The second wave copies, and then both poll.
    const auto kernel = [](const std::string& copy) {
        constexpr std::uint32_t arrives = 1 << 18;
        return memoryKernel(Target::Gfx1250, "s_mov_b64 s[0:1], s[12:13]\n" +
                                                 Tile{.columns = 8, .rows = 1, .flags = arrives}.descriptor(0) +
                                                 fmt::format(R"(s_or_b32 s17, s17, 64
                                                                v_mov_b64 v[4:5], 0
                                                                v_and_b32 v3, 28, v1
                                                                ds_store_b64 v4, v[4:5] offset:512
                                                                WAIT
                                                                BARRIER
                                                                s_cmp_eq_u32 s3, 1
                                                                s_cbranch_scc0 poll
                                                                {}
                                                          poll: ds_load_b32 v2, v4 offset:512
                                                                WAIT
                                                                v_cmp_eq_u32 vcc_lo, 0xe0000000, v2
                                                                s_cbranch_vccz poll
                                                                ds_load_b32 v2, v3
                                                                WAIT
                                                                buffer_store_b32 v2, v1, s[8:11], null offen)",
                                                             copy));
    };
    const auto byOneLane = [](const std::string& text) {
        return "\ns_mov_b32 exec_lo, 1\n" + text + "\ns_mov_b32 exec_lo, -1\n";
    };
    const std::string copy = "global_load_async_to_lds_b32 v3, v3, s[0:1]";
    const std::string arriveAfterCopies = byOneLane(
        "s_wait_alu depctr_vm_vsrc(0)\nds_atomic_async_barrier_arrive_b64 v4 offset:512\ns_wait_alu depctr_vm_vsrc(0)");
    const std::string arrive =
        byOneLane("v_mov_b64 v[6:7], 1\nds_atomic_barrier_arrive_rtn_b64 v[6:7], v4, v[6:7] offset:512");
    const Launch launch{counting(8)};
    expectOutputs({{kernel(loadTile), launch, counting(8)},
                   {kernel(copy + arriveAfterCopies), launch, counting(8)},
                   {kernel(copy + "\ns_wait_asynccnt 0" + arrive), launch, counting(8)}});
    EXPECT_THAT(run(kernel(copy + arrive), launch).kinds(), Contains(FindingKind::LdsRace));
    EXPECT_THAT(run(kernel(arriveAfterCopies + copy), launch).kinds(), Contains(FindingKind::LdsRace));
}

VALUE_TEST(TensorMover, StoresOnlyWhatLiesInTheTensor) {
    const std::string store =
        Tile{.tensorColumns = 3}.descriptor(8) + "ds_store_b32 v1, v0\n{}\ntensor_store_from_lds s[12:15], s[16:23]";
    const auto programs = assemble({{fmt::format(fmt::runtime(store), "s_wait_dscnt 0"), Target::Gfx1250},
                                    {fmt::format(fmt::runtime(store), ""), Target::Gfx1250}});
    const Launch launch{.threads = 8, .outputDwords = 12, .zeroesOutput = true};
    expectOutput(programs[0], launch, {0, 1, 2, 0, 0, 0, 0, 0, 4, 5, 6, 0});
    EXPECT_THAT(run(programs[1], launch).kinds(), Contains(FindingKind::MissingWait));
}

} // namespace
} // namespace kernelpin::emulator::testing
