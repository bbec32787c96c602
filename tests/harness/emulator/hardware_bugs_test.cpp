#include "harness/rules/strictness.hpp"
#include "harness/support/files.hpp"
#include "harness/toolchain/loader.hpp"
#include "tests/harness/emulator/test_kernel.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace kernelpin::emulator::testing {
namespace {

using rules::Strictness;
using ::testing::HasSubstr;
using enum Strictness;

const std::string entrySequence = "s_mov_b64 s[64:65], 0\nv_nop\nglobal_prefetch_b8 v0, s[64:65] scope:SCOPE_SE";
const std::string replayMode = "s_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 25, 1), 1";

Result runHeldTo(const Program& program, Strictness strictness) {
    return run(program,
               {.input = counting(256), .threads = 32, .zeroesOutput = true, .policy = {.workarounds = strictness}});
}

struct Bug {
    std::string name;
    std::string message; ///< Part of the finding.
    Targets targets;
    Targets spared; ///< They have the same instructions, and not the bug.
    Strictness strictness;
    std::string body; ///< With a place for each of the following.
    std::vector<std::string> faulty;
    std::vector<std::string> right;
};

void PrintTo(const Bug& bug, std::ostream* out) {
    *out << bug.name;
}

std::vector<Bug> bugsOfGfx9() {
    const std::string loadA = "buffer_load_dword v4, v2, s[4:7], 0 offen\n";
    return {
        {"Fp8ConversionInVop1",
         "cvt-fp8-vop1-bug",
         gfx942,
         gfx950 | sinceGfx12,
         Any,
         "{}",
         {"v_cvt_f32_fp8 v2, v0", "v_cvt_f32_bf8 v2, v0"},
         {"v_cvt_f32_fp8_sdwa v2, v0 src0_sel:BYTE_0", "v_cvt_f32_bf8_sdwa v2, v0 src0_sel:BYTE_2",
          "v_cvt_pk_f32_fp8 v[2:3], v0", "s_branch over\nv_cvt_f32_fp8 v2, v0\nover:"}},
        {"ShiftByTheLastVgpr",
         "fixShift64HighRegBug",
         gfx9,
         0,
         Any,
         "{}",
         {"v_lshlrev_b64 v[2:3], v63, v[0:1]", "v_lshrrev_b64 v[2:3], v63, 1", "v_ashrrev_i64 v[2:3], v63, s[4:5]"},
         {"v_lshlrev_b64 v[2:3], v55, v[0:1]", "v_lshlrev_b64 v[2:3], v62, v[0:1]",
          "v_lshlrev_b64 v[62:63], 1, v[62:63]", "v_lshlrev_b32 v2, v63, v0"}},
        {"BranchOnHalfWrittenVcc",
         "leaves VCCZ as it was",
         gfx9,
         sinceGfx11,
         Any,
         "s_mov_b64 vcc, 0\n{}\ns_cbranch_vccz next\nnext:",
         {"s_mov_b32 vcc_lo, 1", "s_mov_b32 vcc_hi, 1\ns_branch on\ns_mov_b64 vcc, vcc\non:"},
         {"s_mov_b32 vcc_lo, 1\ns_mov_b64 vcc, vcc", "s_mov_b32 vcc_lo, 1\nv_cmp_eq_u32 vcc, 0, v0"}},
        {"ScalarStoreLeftInTheCache",
         "s_dcache_wb is needed",
         gfx9,
         0,
         CompilerCautions,
         "{}",
         {"s_store_dword s2, s[8:9], 0", "s_dcache_wb\ns_store_dword s2, s[8:9], 0"},
         {"s_store_dword s2, s[8:9], 0\ns_dcache_wb", "s_store_dword s2, s[8:9], 0 glc"}},
        {"ClauseOverwritesItsAddress",
         "XNACK replay",
         gfx9,
         0,
         EveryWorkaround,
         "v_mov_b32 v2, v1\ns_mov_b64 s[12:13], s[0:1]\n{}",
         {loadA + "buffer_load_dword v2, v1, s[4:7], 0 offen", loadA + "global_load_dword v1, v1, s[4:5]",
          "s_load_dword s14, s[12:13], 0\ns_load_dword s12, s[0:1], 0"},
         {loadA + "s_nop 0\nbuffer_load_dword v2, v1, s[4:7], 0 offen", "buffer_load_dword v2, v2, s[4:7], 0 offen",
          loadA + "buffer_load_dword v5, v2, s[4:7], 0 offen",
          "s_load_dword s14, s[12:13], 0\nbuffer_load_dword v2, v2, s[4:7], 0 offen"}},
    };
}

std::vector<Bug> bugsOfGfx11AndGfx120x() {
    const std::string load = "buffer_load_b32 v2, v1, s[4:7], null offen\n";
    const std::string store = "buffer_store_b32 v0, v1, s[8:11], null offen offset:512\n";
    const std::string scalarLoad = "s_load_b32 s12, s[0:1], 0\n";
    const std::string zeros = "v_mov_b32 v2, 0\nv_mov_b32 v3, 0\n";
    return {
        {"WideMultiplyOverItsSource",
         "mad-intra-fwd-bug",
         gfx110x,
         gfx115x | sinceGfx12,
         Any,
         "{}",
         {"v_mad_u64_u32 v[2:3], null, v2, v0, 0", "v_mad_u64_u32 v[2:3], null, v0, v3, 0",
          "v_mad_i64_i32 v[2:3], null, v0, v0, v[2:3]"},
         {"v_mad_u64_u32 v[2:3], null, v0, v4, v[0:1]", "v_mad_i64_i32 v[2:3], s12, s12, v0, 0"}},
        {"WideMultiplyOverItsHighAddend",
         "poison",
         gfx110x,
         gfx115x | gfx120x,
         Any,
         zeros + "v_mad_u64_u32 v[3:4], null, v0, v0, v[2:3]\nbuffer_store_b32 {}, v1, s[8:11], null offen",
         {"v4"},
         {"v3"}},
        {"LongClause", "32 instructions", gfx11 | gfx120x, gfx1250, Any, "{}", {"s_clause 32"}, {"s_clause 31"}},
        {"VgprsGivenBackAtOnce",
         "no s_nop just before",
         gfx11 | gfx120x,
         gfx1250,
         Any,
         "{}\ns_sendmsg sendmsg(MSG_DEALLOC_VGPRS)",
         {store, "s_nop 0\n" + store},
         {store + "s_nop 0"}},
        {"WmmaOverItsFactor",
         "WMMA's result overlaps",
         gfx11,
         0,
         Any,
         "v_wmma_f32_16x16x16_f16 v[8:15], {}",
         {"v[8:15], v[24:31], 0", "v[16:23], v[2:9], 0", "v[16:23], v[24:31], v[4:11]"},
         {"v[16:23], v[24:31], v[8:15]", "v[16:23], v[16:23], v[24:31]"}},
        {"SystemScopeStore",
         "waits-before-system-scope-stores",
         gfx120x,
         gfx1250,
         Any,
         "{}\nbuffer_store_b32 v0, v1, s[8:11], null offen scope:SCOPE_SYS",
         {load, store, scalarLoad, store + store + "s_wait_storecnt 1",
          "buffer_atomic_add_u32 v0, v1, s[8:11], null offen scope:SCOPE_DEV"},
         {"", load + store + scalarLoad + "s_wait_loadcnt 0\ns_wait_storecnt 0\ns_wait_kmcnt 0",
          "ds_store_b32 v1, v0"}},
        {"OnlyStoresOfSystemScope",
         "s_wait_storecnt 0",
         gfx120x,
         0,
         Any,
         zeros + store + "{}",
         {"global_store_b128 v2, v[0:3], s[8:9] scope:SCOPE_SYS"},
         {"global_store_b128 v2, v[0:3], s[8:9] scope:SCOPE_DEV", "global_load_b32 v4, v1, s[4:5] scope:SCOPE_SYS",
          "global_atomic_add_u32 v1, v0, s[8:9] scope:SCOPE_SYS"}},
        {"SystemScopeStoreThatMayBeAtomic",
         "waits-before-system-scope-stores",
         gfx120x,
         gfx1250,
         EveryWorkaround,
         store + "{}\nglobal_store_b32 v1, v0, s[8:9] scope:SCOPE_SYS",
         {""},
         {"s_wait_storecnt 0"}},
    };
}

std::string tensorLoads(unsigned count) {
    return fmt::format(".rept {}\ntensor_load_to_lds s[12:15], s[16:23]\n.endr\n", count);
}

std::vector<Bug> waitsOfGfx1250() {
    const std::string load = "buffer_load_b32 v2, v1, s[4:7], null offen\n";
    const std::string store = "buffer_store_b32 v0, v1, s[8:11], null offen offset:512\n";
    const std::string atomic = "buffer_atomic_add_u32 v0, v1, s[8:11], null offen scope:SCOPE_DEV\n";
    const std::string invalidate = "global_inv scope:SCOPE_DEV\n";
    const std::string barrier = "s_barrier_signal -1\ns_barrier_wait -1";
    std::string emptyTensor;
    for (unsigned first = 12; first < 24; first += 2) {
        emptyTensor += fmt::format("s_mov_b64 s[{}:{}], 0\n", first, first + 1);
    }
    return {
        {"WriteBackOvertakes",
         "a write-back may overtake",
         gfx1250,
         gfx120x,
         EveryWorkaround,
         "{}",
         {store + "global_wb scope:SCOPE_DEV", load + "global_wb scope:SCOPE_SYS",
          store + "s_wait_loadcnt 0\nglobal_wbinv scope:SCOPE_DEV"},
         {store + load + "s_wait_storecnt 0\ns_wait_loadcnt 0\nglobal_wb scope:SCOPE_DEV",
          store + "global_wb scope:SCOPE_SE"}},
        {"InvalidationIsOvertaken",
         "may overtake an invalidation",
         gfx1250,
         gfx120x,
         EveryWorkaround,
         "{}",
         {invalidate + load, invalidate + "s_wait_storecnt 0\n" + store, invalidate + barrier,
          load + invalidate + "s_wait_loadcnt 1\n" + store, "global_wbinv scope:SCOPE_SYS\ns_wait_loadcnt 0\n" + load},
         {invalidate + "s_wait_loadcnt 0\n" + load + barrier, invalidate + "ds_store_b32 v1, v0",
          "global_inv scope:SCOPE_SE\n" + load}},
        {"AtomicInAReplayedGroup",
         "an atomic runs twice",
         gfx1250,
         gfx120x,
         CompilerCautions,
         "{}" + atomic,
         {load, store, store + store + "s_wait_storecnt 1\n"},
         {load + "s_wait_xcnt 0\n", store + "s_wait_storecnt 0\n", atomic}},
        {"ManyTensorTransfers",
         "needs-tdm-drain",
         gfx1250,
         0,
         Any,
         emptyTensor + "{}s_wait_tensorcnt 0",
         {tensorLoads(12), tensorLoads(11) + "s_wait_tensorcnt 10\n" + tensorLoads(2)},
         {tensorLoads(11), tensorLoads(11) + "s_wait_tensorcnt 10\n" + tensorLoads(1)}},
        {"ScaledWmmaCountsTwice",
         "depctr_va_vdst(2) is needed",
         gfx1250,
         0,
         Any,
         R"(s_setreg_imm32_b32 hwreg(26, 0, 2), 2
            v_wmma_f32_16x16x32_f16 v[8:15], v[16:23], v[16:23], 0
            v_wmma_scale_f32_16x16x128_f8f6f4 v[24:31], v[32:47], v[32:47], 0, v2, v2
            s_wait_alu depctr_va_vdst({})
            ds_store_b32 v1, v8)",
         {"3"},
         {"2"}},
    };
}

std::vector<Bug> errataOfGfx1250() {
    const std::string banks = "\ns_set_vgpr_msb 0";
    return {
        {"LongestClause", "63 instructions", gfx1250, 0, Any, "{}", {"s_clause 63"}, {"s_clause 62"}},
        {"BanksSetJustAfterMode",
         "is dropped",
         gfx1250,
         0,
         Any,
         "v_nop\nv_nop\n{}",
         {replayMode + banks},
         {replayMode + "\ns_nop 0" + banks, "s_setreg_imm32_b32 hwreg(26, 0, 2), 0" + banks}},
        {"BanksInTheConstantOfAModeWrite",
         "not-modelled",
         gfx1250,
         gfx120x,
         Any,
         "v_nop\nv_nop\ns_setreg_imm32_b32 hwreg(HW_REG_WAVE_MODE, 0, 4), {}",
         {"0x1000"},
         {"0"}},
        {"ModeWrittenJustAfterAValu",
         "two v_nop are needed",
         gfx1250,
         0,
         EveryWorkaround,
         "v_mov_b32 v2, 0\n{}\n" + replayMode,
         {"", "v_nop\ns_nop 7"},
         {"v_nop\nv_nop", "v_nop\ns_nop 0\nv_nop\ns_nop 0"}},
        {"WmmaOverItsFactorOrScale",
         "WMMA's result overlaps",
         gfx1250,
         0,
         Any,
         "v_wmma_scale_f32_16x16x128_f8f6f4 v[8:15], {}",
         {"v[0:15], v[32:47], 0, v2, v2", "v[32:47], v[32:47], 0, v2, v9"},
         {"v[32:47], v[32:47], v[8:15], v2, v2"}},
        {"WmmasAccumulatorIsOverwritten",
         "222932",
         gfx1250,
         0,
         Any,
         "v_wmma_bf16f32_16x16x32_bf16 v[8:11], v[16:23], v[16:23], v[24:31]\n.rept {}\nv_nop\n.endr\nv_mov_b32 v31, 0",
         {"0", "3"},
         {"4"}},
        {"WideConversionOverItsSource",
         "eight values",
         gfx1250,
         0,
         CompilerCautions,
         "v_cvt_scalef32_pk8_fp8_f32 {}, v[8:15], v2",
         {"v[14:15]", "v[2:3]"},
         {"v[16:17]"}},
        {"DualF64ReadsTheLastVgpr",
         "224741",
         gfx1250,
         0,
         Any,
         "{}",
         {"v_dual_add_f64 v[2:3], v[4:5], v[8:9] :: v_dual_add_f32 v7, v127, v10"},
         {"v_dual_add_f64 v[2:3], v[4:5], v[8:9] :: v_dual_add_f32 v7, v111, v10",
          "v_dual_add_f64 v[2:3], v[126:127], v[8:9] :: v_dual_add_f32 v7, v5, v10",
          "v_dual_add_f32 v2, v4, v8 :: v_dual_add_f32 v7, v127, v10"}},
        {"PrefetchFromNowhere",
         "can fault",
         gfx1250,
         0,
         Any,
         "s_mov_b64 s[12:13], 0\nglobal_prefetch_b8 v0, {}",
         {"s[12:13]"},
         {"s[12:13] scope:SCOPE_SE", "s[0:1]"}},
        {"PrefetchFromAnUndefinedAddress",
         "undefined",
         gfx1250,
         0,
         Any,
         "global_prefetch_b8 {} scope:SCOPE_SE",
         {"v[2:3], off", "v0, s[20:21]"},
         {"v[0:1], off"}},
    };
}

std::vector<Bug> allBugs() {
    std::vector<Bug> all;
    for (const auto some : {bugsOfGfx9, bugsOfGfx11AndGfx120x, waitsOfGfx1250, errataOfGfx1250}) {
        std::ranges::move(some(), std::back_inserter(all));
    }
    return all;
}

class EmulatorHardwareBug : public ::testing::TestWithParam<Bug> {};

TEST_P(EmulatorHardwareBug, IsFoundWhereItIsAndNowhereElse) {
    const Bug& bug = GetParam();
    std::vector<TestKernel> kernels;
    std::vector<bool> areFaulty;
    const auto add = [&](Target target, const std::vector<std::string>& fillings, bool isFaulty) {
        for (const std::string& filling : fillings) {
            kernels.push_back({fmt::format(fmt::runtime(bug.body), filling), target, "",
                               target == Target::Gfx1250 ? entrySequence : ""});
            areFaulty.push_back(isFaulty);
        }
    };
    for (const TargetFacts& facts : allTargetFacts()) {
        if (isIn(facts.target, bug.targets | bug.spared)) {
            add(facts.target, bug.faulty, isIn(facts.target, bug.targets));
        }
        if (isIn(facts.target, bug.targets)) {
            add(facts.target, bug.right, false);
        }
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < programs.size(); ++index) {
        for (const Strictness strictness : {Any, CompilerCautions, EveryWorkaround}) {
            SCOPED_TRACE(fmt::format("on {}, with strictness {}:\n{}", nameOf(kernels[index].target),
                                     static_cast<int>(strictness), kernels[index].body));
            const Result result = runHeldTo(programs[index], strictness);
            if (areFaulty[index] && strictness >= bug.strictness) {
                EXPECT_EQ(result.outcome.findings.size(), 1U) << result.findings();
                EXPECT_THAT(result.findings(), HasSubstr(bug.message));
            } else {
                EXPECT_EQ(result.findings(), "");
            }
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Emulator, EmulatorHardwareBug, ::testing::ValuesIn(allBugs()),
                         [](const auto& each) { return each.param.name; });

TEST(EmulatorHardwareBugs, Gfx1250BeginsWithOneOfLlvmsSequences) {
    const std::string zero = "s_mov_b64 s[64:65], 0\n";
    const std::string prefetch = "global_prefetch_b8 v0, s[64:65] scope:SCOPE_SE\n";
    const std::pair<std::string, bool> entries[] = {
        {entrySequence, true},
        {replayMode + "\n" + entrySequence, true},
        {entrySequence + "\n" + replayMode, true},
        {"global_prefetch_b8 v0, s[0:1] scope:SCOPE_SE\nv_nop", true},
        {"global_wb\nv_nop", true},
        {"", false},
        {replayMode, false},
        {"v_mov_b32 v2, 0\n" + entrySequence, false},
        {zero + prefetch, false},
        {zero + "v_nop", false},
        {zero + prefetch + "v_nop", false},
        {zero + "v_nop\ns_clause 0\n" + prefetch, false},
        {"global_wb", false},
    };
    std::vector<TestKernel> kernels;
    for (const auto& [entry, isRight] : entries) {
        kernels.push_back({.target = Target::Gfx1250, .entry = entry});
    }
    const std::vector<Program> programs = assemble(kernels);
    for (std::size_t index = 0; index < programs.size(); ++index) {
        const auto& [entry, isRight] = entries[index];
        const std::string findings = runHeldTo(programs[index], EveryWorkaround).findings();
        EXPECT_EQ(findings.find("lacks the entry sequence") == std::string::npos, isRight) << entry;
        EXPECT_EQ(findings.empty(), isRight) << findings;
        EXPECT_EQ(runHeldTo(programs[index], CompilerCautions).findings(), "");
    }
}

TEST(EmulatorHardwareBugs, TheWorkgroupIdsCountTowardsSixteenSgprs) {
    const std::string fourteen = ".amdhsa_user_sgpr_count 14\n";
    const std::vector<Program> programs = assemble({
        {"", Target::Gfx1100, fourteen},
        {"", Target::Gfx1100, fourteen + ".amdhsa_system_sgpr_workgroup_id_y 1"},
        {"", Target::Gfx1100, fourteen + ".amdhsa_system_sgpr_workgroup_info 1"},
        {"", Target::Gfx1101, fourteen},
    });
    EXPECT_THAT(runHeldTo(programs[0], CompilerCautions).findings(), HasSubstr("user-sgpr-init16-bug"));
    EXPECT_EQ(runHeldTo(programs[0], Any).findings(), "");
    for (const Program& program : std::span(programs).subspan(1)) {
        EXPECT_EQ(runHeldTo(program, EveryWorkaround).findings(), "");
    }
}

/// A kernel of LLVM IR, whose statements have %in, %out and the lane's number %id.
Program compiled(Target target, const std::string& features, const std::string& statements) {
    const support::TemporaryFolder folder;
    support::writeFile(folder.path() / "test.ll", fmt::format(R"(
        define amdgpu_kernel void @test(ptr addrspace(1) %in, i64 %unused, ptr addrspace(1) %out) #0 {{
            %id = call i32 @llvm.amdgcn.workitem.id.x()
            {}
            ret void
        }}
        attributes #0 = {{ "amdgpu-no-dispatch-ptr" "amdgpu-no-queue-ptr" "amdgpu-no-implicitarg-ptr" }})",
                                                              statements));
    const toolchain::Llvm llvm;
    const support::ProcessResult llc =
        llvm.run("llc", {"-mtriple=amdgcn-amd-amdhsa", fmt::format("-mcpu={}", nameOf(target)), "-mattr=" + features,
                         "-o", "-", folder.path() / "test.ll"});
    EXPECT_EQ(llc.err, "");
    return Program(*toolchain::loadKernels(llvm, std::vector<toolchain::Source>{{"test.s", llc.out}})
                        .front()
                        .kernels.at(0)
                        .image());
}

TEST(EmulatorHardwareBugs, NoClauseIsReplayedWithXnackOff) {
    KernelImage image = assemble({"s_load_dword s14, s[0:1], 0\ns_load_dword s0, s[0:1], 0"}).image();
    EXPECT_THAT(runHeldTo(Program(image), EveryWorkaround).findings(), HasSubstr("XNACK replay"));
    image.mayHaveXnack = false;
    EXPECT_EQ(runHeldTo(Program(image), EveryWorkaround).findings(), "");
}

TEST(EmulatorHardwareBugs, LlvmsCodeMeetsEachBugOnlyWhenItsFeatureIsTurnedOff) {
    const std::string loadX = "%p = getelementptr i32, ptr addrspace(1) %in, i32 %id\n"
                              "%x = load i32, ptr addrspace(1) %p\n";
    const std::string storeId = "store i32 %id, ptr addrspace(1) %out\n";
    const std::tuple<Target, std::string, std::string> cases[] = {
        {Target::Gfx942, "cvt-fp8-vop1-bug",
         "%f = call float @llvm.amdgcn.cvt.f32.fp8(i32 %id, i32 0)\nstore float %f, ptr addrspace(1) %out"},
        {Target::Gfx1100, "user-sgpr-init16-bug", storeId},
        {Target::Gfx1102, "user-sgpr-init16-bug", storeId},
        {Target::Gfx1100, "mad-intra-fwd-bug", loadX + R"(%w = zext i32 %x to i64
                                                          %m = mul i64 %w, %w
                                                          %s = add i64 %m, %unused
                                                          store i64 %s, ptr addrspace(1) %out)"},
        {Target::Gfx1201, "waits-before-system-scope-stores",
         storeId + "%q = getelementptr i32, ptr addrspace(1) %out, i32 64\n"
                   "store volatile <4 x i32> zeroinitializer, ptr addrspace(1) %q"},
    };
    for (const auto& [target, feature, statements] : cases) {
        EXPECT_EQ(runHeldTo(compiled(target, "", statements), EveryWorkaround).findings(), "") << feature;
        EXPECT_THAT(runHeldTo(compiled(target, "-" + feature, statements), EveryWorkaround).findings(),
                    HasSubstr(feature));
    }
}

} // namespace
} // namespace kernelpin::emulator::testing
