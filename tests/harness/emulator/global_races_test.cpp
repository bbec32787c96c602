#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Policy fullFences{.requiresFullFences = true};
constexpr Interleaving interleavings[] = {Interleaving::InOrder, Interleaving::Reversed, Interleaving::Alternating};

/// The steps of handing data over, as LLVM 23 spells them for a release and an acquire at agent scope.
struct Protocol {
    Target target;
    std::string word;
    std::string storeScope;
    std::string loadScope;
    std::string writeBack;
    std::string waitForStores;
    std::string waitForLoads;
    std::string invalidate;
    std::string barrier = "s_barrier";
    std::string dataStoreScope;
    std::string dataLoadScope;
    std::string pollAgain = "s_cbranch_vccz poll";
    bool waitsBeforeWriteBack = target == Target::Gfx1250;

    /// Workgroup 1 stores each thread's index and sets a flag. Workgroup 0 waits for it, and copies the data.
    TestKernel kernel() const {
        const bool isWave32 = word == "b32";
        return {fmt::format(R"(s_cmp_eq_u32 s2, 0
                               s_cbranch_scc1 poll
                               buffer_store_{0} v0, v1, s[8:11], {1} offen {2}
                               {3}
                               {4}
                               {5}
                               v_cmpx_eq_u32 {6} 0, v0
                               v_mov_b32 v2, 1
                               s_nop 4
                               buffer_store_{0} v2, off, s[8:11], {1} offset:512 {7}
                               s_endpgm
                         poll: buffer_load_{0} v2, off, s[8:11], {1} offset:512 {8}
                               {9}
                               v_cmp_eq_u32 {10}, 1, v2
                               {11}
                               {12}
                               buffer_load_{0} v3, v1, s[8:11], {1} offen {13}
                               {9}
                               buffer_store_{0} v3, v1, s[8:11], {1} offen offset:1024)",
                            word, isWave32 ? "null" : "0", dataStoreScope,
                            (waitsBeforeWriteBack ? waitForStores + "\n" : "") + writeBack, waitForStores, barrier,
                            isWave32 ? "" : "vcc,", storeScope, loadScope, waitForLoads, isWave32 ? "vcc_lo" : "vcc",
                            pollAgain, invalidate, dataLoadScope),
                target};
    }
};

std::vector<Protocol> protocols() {
    const std::string vmcnt = "s_waitcnt vmcnt(0)";
    const std::string device = "scope:SCOPE_DEV";
    const std::string splitBarrier = "s_barrier_signal -1\ns_barrier_wait -1";
    return {
        {Target::Gfx90a, "dword", "", "glc", "", vmcnt, vmcnt, "buffer_wbinvl1_vol"},
        {Target::Gfx942, "dword", "sc1", "sc1", "buffer_wbl2 sc1", vmcnt, vmcnt, "buffer_inv sc1"},
        {Target::Gfx950, "dword", "sc1", "sc1", "buffer_wbl2 sc1", vmcnt, vmcnt, "buffer_inv sc1"},
        {Target::Gfx1100, "b32", "", "glc", "", "s_waitcnt_vscnt null, 0", vmcnt, "buffer_gl1_inv\nbuffer_gl0_inv"},
        {Target::Gfx1201, "b32", device, device, "", "s_wait_storecnt 0", "s_wait_loadcnt 0", "global_inv " + device,
         splitBarrier},
        {Target::Gfx1250, "b32", device, device, "global_wb " + device, "s_wait_storecnt 0", "s_wait_loadcnt 0",
         "global_inv " + device + "\ns_wait_loadcnt 0", splitBarrier},
    };
}

Result handOver(const Program& program, Interleaving interleaving = Interleaving::InOrder) {
    return run(program, {.threads = 128,
                         .workgroups = 2,
                         .outputDwords = 384,
                         .zeroesOutput = true,
                         .policy = fullFences,
                         .interleaving = interleaving});
}

TEST(GlobalRaces, AcceptBothWaysOfHandingDataOver) {
    std::vector<TestKernel> kernels;
    for (Protocol protocol : protocols()) {
        kernels.push_back(protocol.kernel());
        protocol.dataStoreScope = protocol.storeScope;
        protocol.dataLoadScope = protocol.loadScope;
        protocol.writeBack = protocol.invalidate = "";
        kernels.push_back(protocol.kernel());
    }
    for (const Program& program : assemble(kernels)) {
        for (const Interleaving interleaving : interleavings) {
            const Result result = handOver(program, interleaving);
            EXPECT_EQ(result.findings(), "") << nameOf(program.image().target);
            EXPECT_EQ(std::vector(result.output.begin() + 256, result.output.end()), counting(128));
        }
    }
}

TEST(GlobalRaces, NeedEveryStepOfTheProtocol) {
    const std::pair<std::string Protocol::*, const char*> steps[] = {{&Protocol::writeBack, "may still be in a cache"},
                                                                     {&Protocol::waitForStores, "nothing to order"},
                                                                     {&Protocol::barrier, "nothing to order"},
                                                                     {&Protocol::storeScope, "nothing to order"},
                                                                     {&Protocol::invalidate, "an old value"}};
    std::vector<TestKernel> kernels;
    std::vector<const char*> causes;
    for (const Protocol& whole : protocols()) {
        for (const auto& [step, cause] : steps) {
            if (Protocol protocol = whole; !std::exchange(protocol.*step, "").empty()) {
                kernels.push_back(protocol.kernel());
                causes.push_back(cause);
            }
        }
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t i = 0; i < programs.size(); ++i) {
        const Result result = handOver(programs[i]);
        EXPECT_THAT(result.kinds(), Each(FindingKind::GlobalRace)) << kernels[i].body;
        EXPECT_THAT(result.findings(), HasSubstr(causes[i])) << kernels[i].body;
    }
}

TEST(GlobalRaces, NeedBothOfGfx11sCachesInvalidated) {
    Protocol protocol = protocols()[3];
    protocol.invalidate = "buffer_gl0_inv";
    EXPECT_THAT(handOver(assemble(protocol.kernel())).findings(), HasSubstr("an old value"));
}

TEST(GlobalRaces, NeedGfx1250sCacheControlWaitedFor) {
    Protocol earlyWriteBack = protocols().back();
    earlyWriteBack.waitsBeforeWriteBack = false;
    Protocol earlyLoad = protocols().back();
    earlyLoad.invalidate = "global_inv scope:SCOPE_DEV";
    const std::vector<Program> programs = assemble({earlyWriteBack.kernel(), earlyLoad.kernel()});
    EXPECT_THAT(handOver(programs[0]).findings(), HasSubstr("a wait and then a write-back"));
    EXPECT_THAT(handOver(programs[1]).findings(), HasSubstr("the invalidation must be waited for"));
}

TEST(GlobalRaces, ShowAnIgnoredFlagInSomeInterleaving) {
    Protocol protocol = protocols()[1];
    protocol.pollAgain = "";
    const Program program = assemble(protocol.kernel());
    EXPECT_EQ(handOver(program, Interleaving::Reversed).output.back(), 127);
    EXPECT_EQ(handOver(program, Interleaving::InOrder).output.back(), 0);
}

TEST(GlobalRaces, AreTwoWritesOfOneByte) {
    const auto programs =
        assemble({{"buffer_store_byte v0, v1, s[8:11], s2 offen"},
                  {"buffer_store_short v0, v1, s[8:11], s2 offen"},
                  {"buffer_atomic_add v0, v1, s[8:11], 0 offen"},
                  {"buffer_atomic_add_u32 v0, v1, s[8:11], null offen", Target::Gfx1201},
                  {"buffer_atomic_add_u32 v0, v1, s[8:11], null offen scope:SCOPE_DEV", Target::Gfx1201}});
    const Launch launch{.workgroups = 3, .zeroesOutput = true, .policy = {.forbidsEqualStores = true}};
    EXPECT_EQ(run(programs[0], launch).findings(), "");
    EXPECT_THAT(run(programs[1], launch).findings(),
                HasSubstr("workgroup 1 writes byte 1 of output, which workgroup 0"));
    EXPECT_EQ(run(programs[2], launch).findings(), "");
    EXPECT_THAT(run(programs[3], launch).findings(), HasSubstr("device scope"));
    EXPECT_EQ(run(programs[4], launch).findings(), "");
}

TEST(GlobalRaces, LetTheLastToCountReadWhatAllTheOthersStored) {
    const auto kernel = [](const char* wait) {
        return TestKernel{fmt::format(R"(s_lshl_b32 s12, s2, 8
                                         buffer_store_dword v0, v1, s[8:11], s12 offen sc1
                                         {}
                                         s_mov_b32 s13, 2
                                         s_atomic_dec s13, s[8:9], 1020 glc
                                         s_waitcnt lgkmcnt(0)
                                         s_cmp_eq_u32 s13, 1
                                         s_cbranch_scc0 done
                                         buffer_load_dword v2, v1, s[8:11], 0 offen sc1
                                         buffer_load_dword v3, v1, s[8:11], 0 offen offset:256 sc1
                                         buffer_load_dword v4, v1, s[8:11], 0 offen offset:512 sc1
                                         s_waitcnt vmcnt(0)
                                         v_add3_u32 v2, v2, v3, v4
                                         buffer_store_dword v2, v1, s[8:11], 0 offen
                                   done:)",
                                      wait)};
    };
    const auto programs = assemble({kernel("s_waitcnt vmcnt(0)"), kernel("")});
    for (const Interleaving interleaving : interleavings) {
        const Launch launch{.workgroups = 3, .zeroesOutput = true, .policy = fullFences, .interleaving = interleaving};
        const Result result = run(programs[0], launch);
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output[5], 15);
        EXPECT_THAT(run(programs[1], launch).findings(), HasSubstr("global-race"));
    }
}

TEST(Interleavings, MakeACompareAndSwapTryAgain) {
    // The pause puts the end of a turn between the load and the swap.
    const Program program = assemble({R"(buffer_load_dword v3, v1, s[8:11], 0 offen
                                         .rept 30
                                         s_nop 0
                                         .endr
                                         s_waitcnt vmcnt(0)
                                  again: v_mov_b32 v4, v3
                                         v_add_u32 v2, v3, v0
                                         buffer_atomic_cmpswap v[2:3], v1, s[8:11], 0 offen sc0
                                         s_waitcnt vmcnt(0)
                                         v_cmp_ne_u32 vcc, v2, v4
                                         s_and_b64 exec, exec, vcc
                                         s_cbranch_execz done
                                         v_mov_b32 v3, v2
                                         s_branch again
                                   done:)"});
    for (const Interleaving interleaving : interleavings) {
        const Result result = run(program, {.workgroups = 20, .zeroesOutput = true, .interleaving = interleaving});
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output[7], 140);
        EXPECT_EQ(std::ranges::count(result.outcome.executed, false),
                  interleaving == Interleaving::Alternating ? 0 : 2);
    }
}

TEST(Interleavings, StartTheWorkgroupThatAllTheOthersWaitFor) {
    const Program program = assemble({R"(s_cmp_eq_u32 s2, 19
                                         s_cbranch_scc0 poll
                                         s_store_dword s2, s[8:9], 0 glc
                                   poll: s_load_dword s12, s[8:9], 0 glc
                                         s_waitcnt lgkmcnt(0)
                                         s_cmp_eq_u32 s12, 0
                                         s_cbranch_scc1 poll)"});
    for (const Interleaving interleaving : interleavings) {
        EXPECT_EQ(run(program, {.workgroups = 20, .zeroesOutput = true, .interleaving = interleaving}).findings(), "");
        EXPECT_THAT(run(program, {.workgroups = 19, .zeroesOutput = true, .interleaving = interleaving}).kinds(),
                    ElementsAre(FindingKind::NoProgress));
    }
}

TEST(Atomics, WorkOnPairsOfDwordsAndOfHalves) {
    const Result result = run({R"(v_mov_b32 v2, 0
                                  v_mov_b32 v3, 0x3ff80000
                                  v_mov_b32 v4, 0x40003c00
                                  v_mov_b32 v6, -1
                                  v_mov_b32 v7, 0
                                  global_atomic_add_f64 v2, v[2:3], s[8:9]
                                  global_atomic_pk_add_f16 v2, v4, s[8:9] offset:8
                                  global_atomic_add_x2 v2, v[6:7], s[8:9] offset:16)"},
                              {.threads = 2, .outputDwords = 6, .zeroesOutput = true});
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT(result.output, ElementsAre(0, 0x4008'0000, 0x4400'4000, 0, 0xFFFF'FFFE, 1));
}

} // namespace
} // namespace kernelpin::emulator::testing
