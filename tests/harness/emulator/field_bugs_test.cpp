// Kinds of fault that GEMM generators have shipped. Each is a small kernel with a hole, a faulty way to fill the hole,
// and a right one.

#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <bit>
#include <functional>

namespace kernelpin::emulator::testing {
namespace {

struct Twins {
    std::string name;
    std::string body; ///< With {} for the hole.
    std::string faulty;
    std::string corrected;
    /// What catches the faulty twin. Nothing means that only its answer is wrong.
    std::optional<FindingKind> finding;
    std::function<std::uint32_t(unsigned thread)> answer;
    Launch launch{.input = counting(512), .threads = 128, .outputDwords = 128};
    std::vector<Target> targets{std::begin(allTargets), std::end(allTargets)};
};

std::uint32_t own(unsigned thread) {
    return thread;
}

std::uint32_t partners(unsigned thread) {
    return thread ^ 64;
}

std::string storeV2(Target target) {
    return fmt::format("\nbuffer_store_dword v2, v1, s[8:11], {} offen", waveSizeOf(target) == 64 ? "0" : "null");
}

/// Points m0 at the wave's own 256 bytes.
const std::string setM0 = "s_nop 0\nv_readfirstlane_b32 s12, v1\ns_mov_b32 m0, s12\ns_nop 0\n";

std::vector<Twins> waitsAndRaces() {
    return {
        {"ReadAfterAsynchronousFill", setM0 + R"(
            buffer_load_dword v1, s[4:7], 0 offen lds
            {}
            ds_read_b32 v2, v1
            s_waitcnt lgkmcnt(0))",
         "", "s_waitcnt vmcnt(0)", FindingKind::MissingWait, own},

        {"OtherWaveReadsAsynchronousFill", setM0 + R"(
            buffer_load_dword v1, s[4:7], 0 offen lds
            v_xor_b32 v3, 256, v1
            {}
            ds_read_b32 v2, v3
            s_waitcnt lgkmcnt(0))",
         "s_barrier\ns_waitcnt vmcnt(0)", "s_waitcnt vmcnt(0)\ns_barrier", FindingKind::LdsRace, partners},

        {"ReadsPendingAtTheSwapBarrier", R"(
            ds_write_b32 v1, v0
            v_xor_b32 v3, 256, v1
            s_waitcnt lgkmcnt(0)
            s_barrier
            ds_read_b32 v2, v3
            {}
            s_barrier
            ds_write_b32 v1, v1
            s_waitcnt lgkmcnt(0))",
         "", "s_waitcnt lgkmcnt(0)", FindingKind::LdsRace, partners},

        {"WaitComesAfterTheFill", setM0 + R"(
            ds_write_b32 v1, v0
            ds_read_b32 v2, v1
            {}
            buffer_load_dword v1, s[4:7], 0 offen offset:0 lds
            s_waitcnt vmcnt(0) lgkmcnt(0))",
         "", "s_waitcnt lgkmcnt(0)", FindingKind::MissingWait, own},

        {"OneReadTooManyLeftPending", R"(
            ds_write_b32 v1, v0
            ds_read_b32 v3, v1
            ds_read_b32 v4, v1
            ds_read_b32 v5, v1
            ds_read_b32 v6, v1
            s_waitcnt lgkmcnt({})
            v_mov_b32 v2, v3)",
         "4", "3", FindingKind::MissingWait, own},

        // Each trip fills one of three buffers and reads the one filled two trips before. The faulty twin has no
        // barrier after its fourth trip, so a fast wave refills what a slow one still reads.
        {"RotatingBuffers", R"(
            v_xor_b32 v3, 256, v1
            ds_write_b32 v1, v0 offset:512
            ds_write_b32 v1, v0 offset:1024
            s_waitcnt lgkmcnt(0)
            s_barrier
            s_mov_b32 s12, 0
            s_movk_i32 s13, 512
            s_movk_i32 s14, 1024
            s_mov_b32 s15, 0
            .Ltrip:
            v_add_u32 v4, s12, v1
            v_add_u32 v5, s13, v3
            ds_write_b32 v4, v0
            ds_read_b32 v2, v5
            s_waitcnt lgkmcnt(0)
            s_cmp_ge_u32 s15, {}
            s_cbranch_scc1 .Lrotate
            s_barrier
            .Lrotate:
            s_mov_b32 s16, s12
            s_mov_b32 s12, s13
            s_mov_b32 s13, s14
            s_mov_b32 s14, s16
            s_add_u32 s15, s15, 1
            s_cmp_lt_u32 s15, 5
            s_cbranch_scc1 .Ltrip)",
         "3", "5", FindingKind::LdsRace, partners},

        {"ReductionReusesItsSlots", R"(
            v_xor_b32 v3, 256, v1
            ds_write_b32 v1, v0
            s_waitcnt lgkmcnt(0)
            s_barrier
            ds_read_b32 v2, v3
            s_waitcnt lgkmcnt(0)
            {}
            ds_write_b32 v1, v2)",
         "", "s_barrier", FindingKind::LdsRace, partners},

        {"EarlyExitSkipsABarrier",
         R"(
            v_mov_b32 v2, v0
            v_cmp_gt_u32 vcc, 64, v0
            s_cbranch_vccz {}
            .Lbarrier:
            s_barrier
            .Lexit:)",
         ".Lexit",
         ".Lbarrier",
         FindingKind::UnpairedBarrier,
         own,
         {.threads = 128, .outputDwords = 128, .policy = {.requiresEveryWaveAtBarriers = true}}},
    };
}

/// Workgroup 0 waits for a flag that workgroup 1 sets.
Twins pollingTwins(Target target, const std::string& bypass) {
    return {fmt::format("PollThroughTheCacheOn{}", nameOf(target)),
            R"(
            v_mov_b32 v2, 1
            s_cmp_eq_u32 s2, 0
            s_cbranch_scc1 .Lpoll
            buffer_store_dword v2, off, s[8:11], 0 )" +
                bypass + R"(
            s_endpgm
            .Lpoll:
            buffer_load_dword v2, off, s[8:11], 0 {}
            s_waitcnt vmcnt(0)
            v_cmp_eq_u32 vcc, 0, v2
            s_cbranch_vccnz .Lpoll
            v_add_u32 v2, 1, v2)",
            "",
            bypass,
            FindingKind::NoProgress,
            [](unsigned /*thread*/) { return 2; },
            {.workgroups = 2, .outputDwords = 64, .zeroesOutput = true},
            {target}};
}

std::vector<Twins> executionAndHazards() {
    constexpr std::uint32_t nan = 0x7FC0'0000;
    const auto asFloat = [](unsigned thread) { return std::bit_cast<std::uint32_t>(static_cast<float>(thread)); };
    return {
        {"WideMoveFeedsAMatrixInstruction",
         R"(
            v_mov_b64 v[4:5], 0
            {}
            v_mfma_f32_16x16x8_xf32 v[8:11], v[4:5], v[4:5], 0
            s_nop 7
            v_or_b32 v2, v8, v0)",
         "s_nop 0",
         "s_nop 1",
         FindingKind::Hazard,
         own,
         {.outputDwords = 64},
         {Target::Gfx942}},

        {"UncheckedLoadPassesASmallTensor",
         R"(
            v_min_u32 v3, {}, v1
            global_load_dword v2, v3, s[4:5]
            s_waitcnt vmcnt(0))",
         "40",
         "36",
         FindingKind::OutOfBounds,
         [](unsigned thread) { return std::min(thread, 9U); },
         {.input = counting(10), .outputDwords = 64}},

        // The output is seen through a descriptor that starts 2 GiB early, as the far end of a huge tensor would be.
        {"StoresBeyondTwoGibibytesVanish", R"(
            s_sub_u32 s8, s8, 0x80000000
            s_subb_u32 s9, s9, 0
            s_mov_b32 s10, {}
            v_add_u32 v1, 0x80000000, v1
            v_mov_b32 v2, v0)",
         "0x80000000", "0xfffff000", std::nullopt, own},

        {"ZeroBetaStillMultipliesC",
         R"(
            v_cvt_f32_u32 v2, v0
            s_mov_b32 s12, 0
            s_cmp_eq_u32 s12, 0
            {}
            buffer_load_dword v3, v1, s[4:7], 0 offen
            s_waitcnt vmcnt(0)
            v_fmac_f32 v2, s12, v3
            .Lstore:)",
         "",
         "s_cbranch_scc1 .Lstore",
         std::nullopt,
         asFloat,
         {.input = std::vector<std::uint32_t>(64, nan), .outputDwords = 64}},

        {"ZeroAlphaStillReadsUnmappedInputs", R"(
            s_mov_b64 s[4:5], 0
            v_mov_b32 v2, v0
            s_mov_b32 s12, 0
            s_cmp_eq_u32 s12, 0
            {}
            buffer_load_dword v3, v1, s[4:7], 0 offen
            .Lstore:)",
         "", "s_cbranch_scc1 .Lstore", FindingKind::OutOfBounds, own},

        {"ZeroKSkipsTheBetaTerm", R"(
            v_mov_b32 v2, 0
            s_mov_b32 s12, 0
            s_cmp_eq_u32 s12, 0
            s_cbranch_scc1 {}
            v_mov_b32 v2, 7
            .Lbeta:
            buffer_load_dword v3, v1, s[4:7], 0 offen
            s_waitcnt vmcnt(0)
            v_add_u32 v2, v2, v3
            .Lstore:)",
         ".Lstore", ".Lbeta", std::nullopt, own},

        {"PrefetchOverwritesStagingRegisters", R"(
            buffer_load_dword v3, v1, s[4:7], 0 offen
            buffer_load_dword {}, v1, s[4:7], 0 offen offset:512
            s_waitcnt vmcnt(0)
            ds_write_b32 v1, v3
            ds_read_b32 v2, v1
            s_waitcnt lgkmcnt(0))",
         "v3", "v4", std::nullopt, own},

        {"ArgumentsShiftedByFourBytes", R"(
            s_load_dwordx2 s[12:13], s[0:1], {}
            s_waitcnt lgkmcnt(0)
            global_load_dword v2, v1, s[12:13]
            s_waitcnt vmcnt(0))",
         "4", "0", FindingKind::OutOfBounds, own},
    };
}

std::vector<Twins> onlyOnLaterTargets() {
    const Launch launch{.input = counting(512), .threads = 128, .outputDwords = 128};
    Launch cautious = launch;
    cautious.policy.workarounds = rules::Strictness::CompilerCautions;
    const std::vector gfx12{Target::Gfx1201, Target::Gfx1250};
    const std::string expertMode = "s_setreg_imm32_b32 hwreg(26, 0, 2), 2\n";
    const std::string exchange = "ds_store_b32 v1, v0\nv_xor_b32 v3, 256, v1\n{}\nds_load_b32 v2, v3\ns_wait_dscnt 0";
    const std::string overwritesAddress = R"(
        v_mov_b32 v3, v1
        buffer_load_b32 v2, v3, s[4:7], null offen
        {}
        v_mov_b32 v3, 0
        s_wait_loadcnt 0)";
    return {
        {"EarlyExitSkipsTheWaitHalfOfABarrier", R"(
            v_mov_b32 v2, v0
            s_barrier_signal -1
            s_branch {}
            .Lwait:
            s_barrier_wait -1
            .Lexit:)",
         ".Lexit", ".Lwait", FindingKind::UnpairedBarrier, own, launch, gfx12},

        {"WriteIsWaitedForOnlyAfterTheSignal", exchange, "s_barrier_signal -1\ns_wait_dscnt 0\ns_barrier_wait -1",
         "s_wait_dscnt 0\ns_barrier_signal -1\ns_barrier_wait -1", FindingKind::LdsRace, partners, launch, gfx12},

        {"AddressIsRewrittenBeforeAnLdsLoadReadsIt", "ds_store_b32 v1, v0\nv_mov_b32 v3, v1\n" + expertMode + R"(
            ds_load_b32 v2, v3
            ds_load_b32 v4, v1
            s_wait_alu depctr_vm_vsrc({})
            v_mov_b32 v3, 0
            s_wait_dscnt 0)",
         "2", "1", FindingKind::MissingWait, own, launch, gfx12},

        {"AtomicReadsAVectorResultTooSoon", "buffer_store_b32 v1, v1, s[8:11], null offen\n" + expertMode + R"(
            v_mul_lo_u32 v3, v0, 3
            v_mov_b32 v4, 0
            {}
            buffer_atomic_sub_u32 v3, v1, s[8:11], null offen
            buffer_load_b32 v2, v1, s[8:11], null offen scope:SCOPE_DEV
            s_wait_loadcnt 0)",
         "", "s_wait_alu depctr_va_vdst(1)", FindingKind::MissingWait, own, launch, gfx12},

        {"TranscendentalResultIsNotCountedInOrder", expertMode + R"(
            v_cvt_f32_u32 v3, v0
            v_exp_f32 v4, v3
            v_mov_b32 v2, v0
            s_wait_alu depctr_va_vdst({})
            ds_store_b32 v1, v4)",
         "1", "0", FindingKind::MissingWait, own, launch, gfx12},

        {"AddressIsRewrittenBeforeAReplay",
         "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1" + overwritesAddress,
         "",
         "s_wait_xcnt 0",
         FindingKind::MissingWait,
         own,
         launch,
         {Target::Gfx1250}},

        {"AddressIsRewrittenAgainstTheCompilersCaution",
         overwritesAddress,
         "",
         "s_wait_xcnt 0",
         FindingKind::MissingWait,
         own,
         cautious,
         {Target::Gfx1250}},
    };
}

std::vector<Twins> cautionsOfTheCompiler() {
    Launch cautious{.input = counting(512), .threads = 128, .outputDwords = 128};
    cautious.policy.workarounds = rules::Strictness::CompilerCautions;
    return {
        {"TranscendentalResultIsReadTooSoon",
         R"(
            v_rcp_f32 v3, 1.0
            v_cvt_f32_u32 v2, v0
            {}
            v_mul_f32 v2, v2, v3
            v_cvt_u32_f32 v2, v2)",
         "s_nop 7",
         "s_waitcnt_depctr depctr_va_vdst(0)",
         FindingKind::Hazard,
         own,
         cautious,
         {Target::Gfx1100}},

        {"EarlierVectorReadHidesAScalarWrite",
         R"(
            s_mov_b32 s12, 5
            v_add_nc_u32 v2, s12, v0
            s_mov_b32 s13, -5
            {}
            v_add_nc_u32 v2, s13, v2)",
         "s_wait_alu depctr_va_sdst(0)",
         "s_wait_alu depctr_sa_sdst(0)",
         FindingKind::Hazard,
         own,
         cautious,
         {Target::Gfx1201}},

        {"EarlierVectorReadHidesAMask",
         R"(
            v_cmp_eq_u32 s12, v0, v0
            v_cndmask_b32 v2, 0, v0, s12
            v_cmp_eq_u32 s12, v0, v2
            {}
            v_cndmask_b32 v2, 0, v2, s12)",
         "s_wait_alu depctr_va_vcc(0)",
         "s_wait_alu depctr_va_sdst(0)",
         FindingKind::Hazard,
         own,
         cautious,
         {Target::Gfx1201}},

        {"EarlierVectorReadHidesACarry",
         R"(
            v_cmp_eq_u32 vcc_lo, v0, v0
            v_cndmask_b32 v2, 0, v0, vcc_lo
            v_cmp_eq_u32 vcc_lo, v0, v2
            {}
            v_cndmask_b32 v2, 0, v2, vcc_lo)",
         "s_wait_alu depctr_va_sdst(0)",
         "s_wait_alu depctr_va_vcc(0)",
         FindingKind::Hazard,
         own,
         cautious,
         {Target::Gfx1201}},
    };
}

std::vector<Twins> allTwins() {
    std::vector<Twins> all = waitsAndRaces();
    std::ranges::move(executionAndHazards(), std::back_inserter(all));
    std::ranges::move(onlyOnLaterTargets(), std::back_inserter(all));
    std::ranges::move(cautionsOfTheCompiler(), std::back_inserter(all));
    for (const Target target : allTargets) {
        all.push_back(pollingTwins(target, target == Target::Gfx90a ? "glc" : "sc1"));
    }
    return all;
}

TEST(EmulatorFieldBugs, EachFaultIsCaughtAndEachCorrectedTwinPasses) {
    const std::vector<Twins> all = allTwins();
    std::vector<TestKernel> kernels;
    for (const Twins& twins : all) {
        for (const Target target : twins.targets) {
            for (const std::string& filling : {twins.faulty, twins.corrected}) {
                kernels.push_back({fmt::format(fmt::runtime(twins.body), filling) + storeV2(target), target});
            }
        }
    }
    const std::vector<Program> programs = assemble(kernels);
    auto program = programs.begin();
    for (const Twins& twins : all) {
        std::vector<std::uint32_t> answer = counting(twins.launch.outputDwords);
        std::ranges::transform(answer, answer.begin(), twins.answer);
        for (const Target target : twins.targets) {
            SCOPED_TRACE(fmt::format("{} on {}", twins.name, nameOf(target)));
            const Result faulty = run(*program++, twins.launch);
            if (twins.finding) {
                EXPECT_THAT(faulty.kinds(), ::testing::Contains(*twins.finding)) << faulty.findings();
            } else {
                EXPECT_NE(faulty.output, answer);
            }
            const Result corrected = run(*program++, twins.launch);
            EXPECT_EQ(corrected.findings(), "");
            EXPECT_EQ(corrected.output, answer);
        }
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
