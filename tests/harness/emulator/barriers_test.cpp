// Waves that wait for one another: at barriers, and in loops.

#include "tests/harness/emulator/value_test.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using enum Target;
using enum FindingKind;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr Interleaving everyInterleaving[] = {Interleaving::InOrder, Interleaving::Reversed, Interleaving::Alternating};

/// Wave 0 runs the first part, and the others the second.
std::string byWave(const std::string& first, const std::string& second) {
    return fmt::format(
        "s_nop 0\nv_readfirstlane_b32 s12, v0\ns_cmp_lg_u32 s12, 0\ns_cbranch_scc1 .Lothers\n{}\ns_endpgm\n"
        ".Lothers:\n{}",
        first, second);
}

TEST(Barriers, ABarrierWaitsOnlyForTheWavesThatAreLeft) {
    // A wave that ends has waited for its write.
    const Program program = assemble({byWave("ds_write_b32 v1, v0 offset:256", R"(
        s_barrier
        ds_read_b32 v2, v1
        s_waitcnt lgkmcnt(0)
        buffer_store_dword v2, v1, s[8:11], 0 offen)")});
    const Result result = run(program, {.threads = 128});
    EXPECT_EQ(result.findings(), "");
    EXPECT_EQ(result.output[70], 6);
    EXPECT_THAT(run(program, {.threads = 128, .policy = {.requiresEveryWaveAtBarriers = true}}).kinds(),
                ElementsAre(UnpairedBarrier));
}

const std::string storeS13 = "\nv_mov_b32 v2, s13\nbuffer_store_b32 v2, v1, s[8:11], null offen";

VALUE_TEST(Barriers, OneWaveIsTheFirstToSignal) {
    const std::string body =
        "s_cmp_eq_u32 0, 0\ns_barrier_signal_isfirst -1\ns_barrier_wait -1\ns_cselect_b32 s13, 1, 0";
    const Program program = assemble({body + storeS13, Gfx1201});
    checkOutput(program, {.threads = 96}, [](const Dwords& output) { EXPECT_EQ(std::ranges::count(output, 1), 32); });
    expectOutput(program, {.threads = 1, .outputDwords = 1}, {1});
    checkOutput(
        {"s_get_barrier_state s13, -1\ns_wait_kmcnt 0\ns_barrier_signal -1\ns_barrier_wait -1" + storeS13, Gfx1201},
        {.threads = 96}, [](const Dwords& output) { EXPECT_EQ(output[0], 0x31); });
}

TestKernel withNamedBarriers(const std::string& body) {
    return {body, Gfx1250, ".amdhsa_named_barrier_count 1"};
}

/// Gives barrier 2 this many members, and has every wave join it.
std::string joinNamed(unsigned members) {
    return fmt::format("s_mov_b32 m0, {}\ns_barrier_init 2\ns_barrier_join 2\ns_barrier_signal -1\ns_barrier_wait -1\n",
                       members << 16);
}

VALUE_TEST(Barriers, ANamedBarrierCountsSignalsAndMembers) {
    const std::string state = "\ns_get_barrier_state s13, 2\ns_wait_kmcnt 0";
    const auto expectState = [](const std::string& body, std::uint32_t expected) {
        checkOutput(withNamedBarriers(joinNamed(3) + byWave(body + storeS13, "")), {.threads = 64},
                    [=](const Dwords& output) { EXPECT_EQ(output[0], expected); });
    };
    expectState("s_barrier_signal 2" + state, 0x101'0031);
    expectState("s_barrier_leave" + state, 0x100'0021);
    expectState("s_mov_b32 m0, 0x50002\ns_barrier_signal m0" + state, 0x101'0051);
}

TEST(Barriers, ANamedBarrierThatCannotCompleteIsAFinding) {
    const std::string meet = "s_barrier_signal 2\ns_barrier_wait 2";
    const std::vector<Program> programs = assemble({
        withNamedBarriers(joinNamed(2) + meet),
        withNamedBarriers(joinNamed(3) + meet),
        withNamedBarriers(joinNamed(2) + byWave(meet, "")), // A wave that ends stays a member.
        withNamedBarriers(joinNamed(2) + byWave(meet, "s_barrier_leave")),
        withNamedBarriers(meet),
        withNamedBarriers("s_barrier_join 5"),
        // One wave waits for the named barrier between the halves of the workgroup's.
        withNamedBarriers(joinNamed(2) + byWave("s_barrier_signal -1\n" + meet + "\ns_barrier_wait -1",
                                                "s_barrier_signal -1\ns_barrier_wait -1\n" + meet)),
    });
    const std::vector<FindingKind> findings[] = {
        {}, {UnpairedBarrier}, {UnpairedBarrier}, {}, {UnpairedBarrier}, {ResourceLimit}, {}};
    for (std::size_t index = 0; index < programs.size(); ++index) {
        const Result result = run(programs[index]);
        EXPECT_EQ(result.kinds(), findings[index]) << index << result.findings();
    }
}

TEST(Barriers, ANamedBarrierOrdersWhatItsSignalsFollow) {
    const std::string write = "ds_store_b32 v1, v0 offset:128\n";
    const std::string signal = "s_barrier_signal 2\n";
    const std::string read = "ds_load_b32 v2, v1\n";
    const std::string wait = signal + "s_barrier_wait 2\n";
    const std::vector<Program> programs = assemble({
        withNamedBarriers(joinNamed(2) + byWave(write + "s_wait_dscnt 0\n" + signal, wait + read)),
        withNamedBarriers(joinNamed(2) + byWave(write + signal + "s_wait_dscnt 0", wait + read)),
        withNamedBarriers(joinNamed(2) + byWave(write + "s_wait_dscnt 0\n" + signal, read + wait)),
    });
    EXPECT_EQ(run(programs[0]).findings(), "");
    EXPECT_THAT(run(programs[1]).kinds(), ElementsAre(LdsRace));
    EXPECT_THAT(run(programs[2]).kinds(), ElementsAre(LdsRace));
}

TEST(Barriers, TheClusterBarrierOrdersMemory) {
    // Each workgroup writes its own line, and reads that of the other.
    const auto exchange = [](const char* barrier) {
        return assemble({fmt::format(R"(
            s_and_b32 s12, ttmp6, 15
            s_lshl_b32 s12, s12, 7
            buffer_store_b32 v0, v1, s[8:11], s12 offen scope:SCOPE_DEV
            s_wait_storecnt 0
            {}
            s_xor_b32 s12, s12, 128
            global_inv scope:SCOPE_DEV
            s_wait_loadcnt 0
            buffer_load_b32 v2, v1, s[8:11], s12 offen
            s_wait_loadcnt 0
            buffer_store_b32 v2, v1, s[8:11], s12 offen offset:256)",
                                     barrier),
                         Gfx1250});
    };
    const Launch launch{.threads = 32, .workgroups = 2, .zeroesOutput = true, .cluster = 2};
    const Result result = run(exchange("s_barrier_signal -3\ns_barrier_wait -3"), launch);
    EXPECT_EQ(result.findings(), "");
    EXPECT_THAT((std::array{result.output[64 + 5], result.output[96 + 7]}), ElementsAre(5, 7));
    EXPECT_THAT(run(exchange(""), launch).kinds(), ::testing::Contains(GlobalRace));
}

TEST(Barriers, TheWorkgroupsOfAClusterRunTogether) {
    const std::string wait = "s_barrier_wait -3\n";
    const std::vector<Program> programs = assemble({
        {byWave("s_barrier_signal -3\n" + wait, wait), Gfx1250},
        {wait, Gfx1250},
        {"", Gfx1201},
        // The first to signal polls until the others have.
        {byWave("s_barrier_signal -3\n.La:\ns_sendmsg_rtn_b32 s13, sendmsg(MSG_RTN_GET_CLUSTER_BARRIER_STATE)\n"
                "s_wait_kmcnt 0\ns_and_b32 s13, s13, 0x7f0000\ns_cbranch_scc1 .La",
                ""),
         Gfx1250},
    });
    for (const Interleaving interleaving : everyInterleaving) {
        const Launch launch{.workgroups = 12, .interleaving = interleaving, .cluster = 4};
        EXPECT_EQ(run(programs[0], launch).findings(), "");
        EXPECT_EQ(run(programs[3], launch).findings(), "");
        EXPECT_THAT(run(programs[1], launch).findings(), HasSubstr("no running wave of its cluster"));
    }
    EXPECT_EQ(run(programs[1], {.workgroups = 4}).findings(), ""); // Without clusters the barrier does nothing.
    EXPECT_THAT(run(programs[0], {.workgroups = 6, .cluster = 4}).findings(), HasSubstr("whole number of clusters"));
    EXPECT_THAT(run(programs[0], {.workgroups = 17, .cluster = 17}).kinds(), ElementsAre(ResourceLimit));
    EXPECT_THAT(run(programs[2], {.workgroups = 2, .cluster = 2}).kinds(), ElementsAre(ResourceLimit));
}

TEST(Progress, AWaveMaySpinUntilAnotherOfItsWorkgroupStores) {
    const std::string start = "v_mov_b32 v4, 0\nds_write_b32 v1, v4\ns_waitcnt lgkmcnt(0)\ns_barrier\n";
    const std::string spin =
        ".La:\nds_read_b32 v2, v4\ns_waitcnt lgkmcnt(0)\nv_cmp_eq_u32 vcc, 0, v2\ns_cbranch_vccnz .La";
    const std::vector<Program> programs =
        assemble({{start + byWave(spin, "ds_write_b32 v4, v0")}, {start + byWave(spin, "")}});
    for (const Interleaving interleaving : everyInterleaving) {
        EXPECT_TRUE(run(programs[0], {.threads = 128, .interleaving = interleaving}).outcome.completed);
        const Result stuck = run(programs[1], {.threads = 128, .interleaving = interleaving});
        EXPECT_THAT(stuck.kinds(), ElementsAre(NoProgress));
        EXPECT_LT(stuck.outcome.steps, 2000);
    }
}

TEST(Progress, ABarrierAcrossTheGridFillsIfItsWorkgroupsFitOnTheDevice) {
    const auto meeting = [](unsigned workgroups, const char* alsoInLoop, const char* directives) {
        return assemble({fmt::format(R"(
            v_mov_b32 v2, 1
            s_mov_b32 s12, 0
            buffer_atomic_add v2, off, s[8:11], 0
            .La:
            {}
            buffer_load_dword v3, off, s[8:11], 0 sc1
            s_waitcnt vmcnt(0)
            v_cmp_gt_u32 vcc, {}, v3
            s_cbranch_vccnz .La)",
                                     alsoInLoop, workgroups),
                         Gfx942, directives});
    };
    const Launch many{.threads = 1, .workgroups = 400, .zeroesOutput = true};
    EXPECT_EQ(run(meeting(400, "s_sleep 1", ""), many).findings(), "");
    EXPECT_THAT(run(meeting(400, "", ".amdhsa_group_segment_fixed_size 65536"), many).kinds(), ElementsAre(NoProgress));
    // A loop that counts its trips is never parked, but gives way.
    EXPECT_EQ(run(meeting(12, "s_add_u32 s12, s12, 1", ""),
                  {.threads = 1, .workgroups = 12, .zeroesOutput = true, .stepLimit = 4'000'000})
                  .findings(),
              "");
}

} // namespace
} // namespace kernelpin::emulator::testing
