// Races between the waves of one workgroup, and the ways of sharing that compilers use.
#include "tests/harness/emulator/memory_kernels.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using ::testing::Contains;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

constexpr Policy strict{.forbidsEqualStores = true, .requiresFullFences = true};

Result runWaves(const TestKernel& kernel, Launch launch = {}) {
    launch.threads = 128;
    launch.zeroesOutput = true;
    return run(kernel, launch);
}

/// What LLVM 22 emits for __syncthreads().
struct Barrier {
    Target target;
    std::string directives;
    std::string wait;
    std::string invalidation;
    std::string barrier = "BARRIER";

    TestKernel reversing() const {
        return memoryKernel(target,
                            fmt::format(R"(global_store_dword v1, v0, s[14:15]
                                           v_xor_b32 v2, 508, v1
                                           {}
                                           {}
                                           {}
                                           global_load_dword v2, v2, s[14:15]
                                           WAIT
                                           global_store_dword v1, v2, s[14:15] offset:512)",
                                        wait, barrier, invalidation),
                            directives);
    }
};

std::vector<Barrier> barriers() {
    const std::string twoUnits = ".amdhsa_workgroup_processor_mode 1";
    const std::string oneUnit = ".amdhsa_workgroup_processor_mode 0";
    const std::string split = ".amdhsa_tg_split 1\n.amdhsa_group_segment_fixed_size 0";
    return {{Target::Gfx90a},
            {Target::Gfx950},
            {Target::Gfx90a, split, "s_waitcnt vmcnt(0)", "buffer_wbinvl1_vol"},
            {Target::Gfx942, split, "s_waitcnt vmcnt(0)", "buffer_inv sc0"},
            {Target::Gfx1100, twoUnits, "s_waitcnt_vscnt null, 0", "buffer_gl0_inv"},
            {Target::Gfx1100, oneUnit},
            {Target::Gfx1201, twoUnits, "s_wait_storecnt 0", "global_inv scope:SCOPE_SE"},
            {Target::Gfx1201, oneUnit},
            {Target::Gfx1250, "", "s_wait_storecnt 0"}};
}

TEST(WorkgroupRaces, NeedEveryStepOfTheTargetsBarrierAndNoMore) {
    const std::pair<std::string Barrier::*, const char*> steps[] = {
        {&Barrier::wait, "not waited for before the barrier"},
        {&Barrier::barrier, "with no barrier between"},
        {&Barrier::invalidation, "an old value"}};
    std::vector<TestKernel> kernels;
    std::vector<const char*> causes;
    for (const Barrier& whole : barriers()) {
        kernels.push_back(whole.reversing());
        causes.push_back(nullptr);
        for (const auto& [step, cause] : steps) {
            if (Barrier barrier = whole; !std::exchange(barrier.*step, "").empty()) {
                kernels.push_back(barrier.reversing());
                causes.push_back(cause);
            }
        }
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t i = 0; i < programs.size(); ++i) {
        SCOPED_TRACE(kernels[i].body + kernels[i].directives);
        for (const Policy& policy : {Policy{}, strict}) {
            const Result result = run(programs[i], {.threads = 128, .zeroesOutput = true, .policy = policy});
            if (causes[i] == nullptr) {
                EXPECT_EQ(result.findings(), "");
                EXPECT_EQ(result.output[128], 127);
            } else {
                EXPECT_THAT(result.kinds(), Each(FindingKind::GlobalRace));
                EXPECT_THAT(result.findings(), HasSubstr(causes[i]));
            }
        }
    }
}

TEST(WorkgroupRaces, ShowInOneRunWhicheverAccessComesFirst) {
    const auto shifting = [](const char* between) {
        return memoryKernel(Target::Gfx942, fmt::format(R"(buffer_load_dword v2, v1, s[8:11], 0 offen offset:4
                                                           WAIT
                                                           {}
                                                           buffer_store_dword v0, v1, s[8:11], 0 offen)",
                                                        between));
    };
    EXPECT_THAT(runWaves(shifting("")).findings(), HasSubstr("wave 1 writes byte 256 of output, which wave 0 read"));
    EXPECT_EQ(runWaves(shifting("BARRIER")).findings(), "");
    const TestKernel betweenWorkgroups = memoryKernel(Target::Gfx942, R"(s_lshl_b32 s20, s2, 8
                                                                         buffer_load_dword v2, v1, s[8:11], s20 offen offset:4
                                                                         buffer_store_dword v0, v1, s[8:11], s20 offen)");
    EXPECT_THAT(run(betweenWorkgroups, {.workgroups = 2}).findings(), HasSubstr("which workgroup 0 read"));
}

TEST(EqualStores, AreNoRaceUnlessThePolicySaysSo) {
    for (const std::string access :
         {"ds_write_b32 v2, {}\nds_read_b32 v3, v2",
          "buffer_store_dword {}, v2, s[8:11], 0 offen\nbuffer_load_dword v3, v2, s[8:11], 0 offen"}) {
        const auto storing = [&](const char* value) {
            return memoryKernel(Target::Gfx942, "v_and_b32 v2, 252, v1\n" + fmt::format(fmt::runtime(access), value));
        };
        for (const Interleaving interleaving : {Interleaving::InOrder, Interleaving::Alternating}) {
            EXPECT_EQ(runWaves(storing("v2"), {.workgroups = 3, .interleaving = interleaving}).findings(), "");
        }
        EXPECT_THAT(runWaves(storing("v0")).findings(), HasSubstr("wave 1 writes"));
        EXPECT_THAT(runWaves(storing("v2"), {.workgroups = 2, .policy = strict}).findings(), HasSubstr("-race"));
    }
}

TEST(EqualStores, DoNotExcuseAReaderThatStoredNothing) {
    for (const char* access :
         {"ds_write_b32 v2, v2\ns_endpgm\nread: ds_read_b32 v3, v2",
          "global_store_dword v2, v2, s[14:15]\ns_endpgm\nread: global_load_dword v3, v2, s[14:15]"}) {
        const TestKernel kernel = memoryKernel(
            Target::Gfx942, std::string("v_and_b32 v2, 252, v1\ns_cmp_eq_u32 s3, 2\ns_cbranch_scc1 read\n") + access);
        EXPECT_THAT(run(kernel, {.threads = 192}).findings(), HasSubstr("wave 2 reads"));
    }
}

TEST(ReplicatedLoads, RaceWithTheFirstWavesStoreOnlyIfTheirValueIsUsed) {
    const auto incrementing = [](const char* byOthers) {
        return memoryKernel(Target::Gfx942, fmt::format(R"(v_and_b32 v2, 252, v1
                                                           buffer_load_dword v3, v2, s[8:11], 0 offen
                                                           WAIT
                                                           v_add_u32 v3, 1, v3
                                                           s_cmp_eq_u32 s3, 0
                                                           s_cbranch_scc0 others
                                                           buffer_store_dword v3, v2, s[8:11], 0 offen
                                                           s_endpgm
                                                   others: {})",
                                                        byOthers));
    };
    for (const Interleaving interleaving : {Interleaving::InOrder, Interleaving::Alternating}) {
        const Result result =
            runWaves(incrementing("buffer_store_dword v0, v1, s[8:11], 0 offen"), {.interleaving = interleaving});
        EXPECT_EQ(result.findings(), "");
        EXPECT_EQ(result.output[63], 1);
    }
    EXPECT_THAT(runWaves(incrementing("buffer_store_dword v3, v1, s[8:11], 0 offen")).kinds(),
                Contains(FindingKind::GlobalRace));
}

TEST(Atomics, RaceOnlyWithPlainAccesses) {
    struct Place {
        const char* clear;
        const char* add;
        const char* read;
    };
    for (const Target target : {Target::Gfx90a, Target::Gfx942}) {
        for (const Place place : {Place{"ds_write_b32 v2, v2", "ds_add_u32 v2, v0", "ds_read_b32 v3, v2"},
                                  Place{"global_store_dword v2, v2, s[14:15]", "global_atomic_add v2, v0, s[14:15]",
                                        "global_load_dword v3, v2, s[14:15]"}}) {
            const auto findings = [&](const char* first, const char* second) {
                return runWaves(memoryKernel(target, fmt::format(R"(v_mov_b32 v2, 0
                                                                    s_cmp_eq_u32 s3, 0
                                                                    s_cbranch_scc0 sum
                                                                    {}
                                                               sum: WAIT
                                                                    {}
                                                                    {}
                                                                    WAIT
                                                                    {}
                                                                    {})",
                                                                 place.clear, first, place.add, second, place.read)))
                    .findings();
            };
            EXPECT_EQ(findings("BARRIER", "BARRIER"), "");
            EXPECT_THAT(findings("", "BARRIER"), HasSubstr("wave 1 writes"));
            EXPECT_THAT(findings("BARRIER", ""), HasSubstr(" reads "));
        }
    }
}

TEST(Atomics, InMemoryMayBeLoadsAndStoresOfAnyLaneIfTheyHaveScope) {
    const auto findings = [](const char* scope) {
        return run(memoryKernel(Target::Gfx942, fmt::format(R"(v_mov_b32 v2, s2
                                                               global_store_dword v1, v2, s[14:15] {0}
                                                               global_atomic_add v1, v2, s[14:15]
                                                               global_load_dword v3, v1, s[14:15] {0})",
                                                            scope)),
                   {.workgroups = 3, .interleaving = Interleaving::Alternating})
            .findings();
    };
    EXPECT_EQ(findings("sc1"), "");
    EXPECT_THAT(findings("sc0"), HasSubstr("global-race"));
}

/// Each wave adds one to a dword of LDS and one of memory.
TestKernel withLdsLock(const char* take, const char* give) {
    return memoryKernel(Target::Gfx942, fmt::format(R"(v_mov_b32 v2, 0
                                                       v_mov_b32 v3, 1
                                                       ds_write2_b32 v2, v2, v2 offset1:1
                                                       WAIT
                                                       BARRIER
                                                       s_mov_b64 exec, 1
                                                 take: {}
                                                       ds_read_b32 v4, v2 offset:4
                                                       global_load_dword v5, v2, s[14:15]
                                                       WAIT
                                                       v_add_u32 v4, 1, v4
                                                       v_add_u32 v5, 1, v5
                                                       ds_write_b32 v2, v4 offset:4
                                                       global_store_dword v2, v5, s[14:15]
                                                       WAIT
                                                       {})",
                                                    take, give));
}

TEST(LocksInLds, OrderBothLdsAndMemory) {
    const char* take = "ds_cmpst_rtn_b32 v4, v2, v2, v3\nWAIT\nv_cmp_eq_u32 vcc, 0, v4\ns_cbranch_vccz take";
    for (const Interleaving interleaving : {Interleaving::InOrder, Interleaving::Alternating}) {
        for (const char* give : {"ds_write_b32 v2, v2", "ds_wrxchg_rtn_b32 v4, v2, v2"}) {
            const Result result = runWaves(withLdsLock(take, give), {.interleaving = interleaving});
            EXPECT_EQ(result.findings(), "");
            EXPECT_EQ(result.output[0], 2);
        }
    }
    const std::vector<FindingKind> unlocked = runWaves(withLdsLock("", "")).kinds();
    EXPECT_THAT(unlocked, Contains(FindingKind::LdsRace));
    EXPECT_THAT(unlocked, Contains(FindingKind::GlobalRace));
}

TEST(LocksInMemory, MayBeOpenedByAStoreThatIsNeverWaitedFor) {
    const TestKernel kernel = memoryKernel(Target::Gfx1100, R"(s_mov_b32 exec_lo, 1
                                                               v_mov_b32 v2, 1
                                                               v_mov_b32 v3, 0
                                                         take: global_atomic_cmpswap_b32 v4, v3, v[2:3], s[14:15] glc
                                                               s_waitcnt vmcnt(0)
                                                               v_cmp_eq_u32 vcc_lo, 0, v4
                                                               s_cbranch_vccz take
                                                               global_store_b32 v3, v3, s[14:15])");
    EXPECT_EQ(runWaves(kernel, {.workgroups = 2}).findings(), "");
}

TEST(Flags, InLdsMayBeReadOnceByAFlatLoadWithScope) {
    const auto kinds = [](const std::string& scope) {
        return runWaves(memoryKernel(Target::Gfx942, R"(s_mov_b64 s[20:21], src_shared_base
                                                        v_mov_b64 v[2:3], s[20:21]
                                                        s_cmp_eq_u32 s3, 0
                                                        s_cbranch_scc0 read
                                                        flat_store_dword v[2:3], v2 sc0
                                                        s_endpgm
                                                  read: flat_load_dword v4, v[2:3] )" +
                                                         scope))
            .kinds();
    };
    EXPECT_THAT(kinds("sc0"), ElementsAre());
    EXPECT_THAT(kinds(""), ElementsAre(FindingKind::LdsRace));
}

TEST(Flags, BetweenWavesCoverWhatCameBeforeThem) {
    struct Place {
        const char* store;
        const char* load;
    };
    for (const Place place :
         {Place{"ds_write_b32 {}, {} offset:{}", "ds_read_b32 v4, {} offset:{}"},
          Place{"global_store_dword {}, {}, s[14:15] offset:{}", "global_load_dword v4, {}, s[14:15] offset:{}"}}) {
        const auto store = [&](auto... parts) { return fmt::format(fmt::runtime(place.store), parts...) + "\nWAIT\n"; };
        const auto load = [&](auto... parts) { return fmt::format(fmt::runtime(place.load), parts...) + "\nWAIT\n"; };
        const auto findings = [&](const std::string& byWriter) {
            return runWaves(memoryKernel(Target::Gfx90a, "v_mov_b32 v2, 0\nv_mov_b32 v3, 1\nv_and_b32 v1, 252, v1\n" +
                                                             store("v2", "v2", 512) +
                                                             "BARRIER\ns_cmp_eq_u32 s3, 1\ns_cbranch_scc0 poll\n" +
                                                             byWriter + "s_endpgm\npoll: " + load("v2", 512) +
                                                             "v_cmp_eq_u32 vcc, 1, v4\ns_cbranch_vccz poll\n" +
                                                             load("v1", 0)))
                .findings();
        };
        EXPECT_EQ(findings(store("v1", "v0", 0) + store("v2", "v3", 512)), "");
        EXPECT_THAT(findings(store("v2", "v3", 512) + store("v1", "v0", 0)), HasSubstr("wave 0 reads"));
    }
}

/// Every thread stores, and the workgroup that counts last reads what the first stored. LLVM 22 waits for no store at
/// the barrier, and then not for the write-back.
TestKernel lastWorkgroupReads(unsigned workgroups, const char* release, const char* acquire) {
    return memoryKernel(Target::Gfx942, fmt::format(R"(s_lshl_b32 s20, s2, 9
                                                       buffer_store_dword v0, v1, s[8:11], s20 offen offset:128
                                                       BARRIER
                                                       s_cmp_eq_u32 s3, 0
                                                       s_cbranch_scc0 done
                                                       s_mov_b64 exec, 1
                                                       v_mov_b32 v2, 1
                                                       {}
                                                       buffer_atomic_add v2, off, s[8:11], 0 sc0
                                                       WAIT
                                                       {}
                                                       v_cmp_eq_u32 vcc, {}, v2
                                                       s_cbranch_vccz done
                                                       buffer_load_dword v2, off, s[8:11], 0 offset:636
                                                 done:)",
                                                    release, acquire, workgroups - 1));
}

TEST(Fences, MayLackWhatLlvmLeavesOut) {
    const Launch launch{.workgroups = 3, .outputDwords = 512};
    const TestKernel compiled = lastWorkgroupReads(3, "buffer_wbl2 sc1", "buffer_inv sc1");
    EXPECT_EQ(runWaves(compiled, launch).findings(), "");
    EXPECT_THAT(runWaves(compiled, {.workgroups = 3, .outputDwords = 512, .policy = strict}).kinds(),
                ElementsAre(FindingKind::GlobalRace));
    EXPECT_EQ(runWaves(lastWorkgroupReads(3, "buffer_wbl2 sc1\nWAIT\nbuffer_inv sc1", ""), launch).findings(), "");
    EXPECT_THAT(runWaves(lastWorkgroupReads(3, "buffer_wbl2 sc1", ""), launch).findings(), HasSubstr("an old value"));
    EXPECT_THAT(runWaves(lastWorkgroupReads(3, "", "buffer_inv sc1"), launch).findings(),
                HasSubstr("still be in a cache"));
}

TEST(Fences, WriteBackOnlyTheirOwnWorkgroupsStores) {
    EXPECT_THAT(runWaves(lastWorkgroupReads(3, "", "buffer_wbl2 sc1\nWAIT\nbuffer_inv sc1"),
                         {.workgroups = 3, .outputDwords = 512})
                    .findings(),
                HasSubstr("still be in a cache"));
}

TEST(Fences, AreNeededForOneWordThatMayBeAPlainStore) {
    const auto findings = [](const std::string& release) {
        const std::string body = R"(s_mov_b64 exec, 1
                                    v_mov_b32 v2, 1
                                    s_lshl_b32 s20, s2, 2
                                    buffer_store_dword v2, off, s[8:11], s20 offset:128
                                    )" +
                                 release + R"(
                                    buffer_atomic_add v2, off, s[8:11], 0 glc
                                    WAIT
                                    buffer_wbinvl1_vol
                                    v_cmp_eq_u32 vcc, 1, v2
                                    s_cbranch_vccz done
                                    buffer_load_dword v2, off, s[8:11], 0 offset:128
                              done:)";
        return run(memoryKernel(Target::Gfx90a, body), {.workgroups = 2, .zeroesOutput = true}).findings();
    };
    EXPECT_EQ(findings("WAIT"), "");
    EXPECT_THAT(findings(""), HasSubstr("nothing to order"));
}

TEST(WorkgroupRaces, ShowWhenTheHigherWaveReadsFirst) {
    // The loop outlasts a wave's turn.
    const TestKernel kernel = memoryKernel(Target::Gfx942, R"(buffer_load_dword v2, v1, s[8:11], 0 offen
                                                              s_mov_b32 s20, 20000
                                                       again: s_sub_u32 s20, s20, 1
                                                              s_cbranch_scc0 again
                                                              WAIT
                                                              buffer_store_dword v0, v1, s[8:11], 0 offen offset:4)");
    EXPECT_THAT(runWaves(kernel).findings(), HasSubstr("wave 0 writes byte 256 of output, which wave 1 read"));
}

TEST(RaceChecks, StayQuickOnLargeGridsAndLongLoops) {
    constexpr unsigned workgroups = 20'000;
    const Result result =
        runWaves(lastWorkgroupReads(workgroups, "buffer_wbl2 sc1", "buffer_inv sc1"),
                 {.workgroups = workgroups, .outputDwords = 128 * workgroups + 32, .stepLimit = 10'000'000});
    EXPECT_EQ(result.findings(), "");

    // More accesses than the log of LDS holds, and than memory's history keeps. The races are with the first of them.
    const auto looping = [](const char* end) {
        return memoryKernel(Target::Gfx942, fmt::format(R"(ds_read_b32 v2, v1 offset:1024
                                                           global_load_dword v3, v1, s[14:15] offset:512
                                                           s_mov_b32 s20, 140000
                                                    again: ds_write_b32 v1, v0
                                                           global_store_dword v1, v0, s[14:15]
                                                           s_sub_u32 s20, s20, 1
                                                           s_cbranch_scc0 again
                                                           v_xor_b32 v1, 256, v1
                                                           {})",
                                                        end));
    };
    const Launch launch{.stepLimit = 10'000'000};
    EXPECT_EQ(runWaves(looping(""), launch).findings(), "");
    const std::vector<FindingKind> kinds =
        runWaves(looping("ds_write_b32 v1, v0 offset:1024\nglobal_store_dword v1, v0, s[14:15] offset:512"), launch)
            .kinds();
    EXPECT_THAT(kinds, Contains(FindingKind::LdsRace));
    EXPECT_THAT(kinds, Contains(FindingKind::GlobalRace));
    EXPECT_THAT(kinds, Not(Contains(FindingKind::NotModelled)));
}

} // namespace
} // namespace kernelpin::emulator::testing
