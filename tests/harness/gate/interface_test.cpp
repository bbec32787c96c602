// All that the loader and the GPU see is pinned, and nothing of another kernel.
#include "tests/harness/gate/kernel_workspace.hpp"

#include <set>

namespace kernelpin::tests {
namespace {

using support::writeFile;
using testing::HasSubstr;
using testing::Not;

class Interface : public KernelWorkspace {
protected:
    Interface() { options.skipsVerification = true; }

    Result diff(const std::string& before, const std::string& after) {
        writeFile("old/k.s", before);
        writeFile("new/k.s", after);
        return run({"diff", "old", "new"});
    }
};

TEST_F(Interface, EachChangeIsNamed) {
    struct Edit {
        const char* from;
        const char* to;
        const char* summary;
    };
    const std::string kernel = plainKernel("k");
    writeFile("out/k.s", kernel);
    ASSERT_TRUE(ends(accept(), 0));
    for (const Edit& edit : std::initializer_list<Edit>{
             {".offset: 8,", ".offset: 16,", "[interface] 1 kernel: arguments"},
             {"_align: 8", "_align: 16", "+ .kernarg_segment_align=16"},
             {"size: 256", "size: 64", "workgroup (.max_flat_workgroup_size)"},
             {"    .sgpr_count", "    .reqd_workgroup_size: [64, 1, 1]\n    .sgpr_count",
              "+ .reqd_workgroup_size=[64, 1, 1]"},
             {"kernarg_size 12", "kernarg_size 8", "descriptor (kernarg_size)"},
             {".end_amdhsa_kernel", ".amdhsa_tg_split 1\n.end_amdhsa_kernel", "descriptor (tg_split)"},
             {".end_amdhsa_kernel", ".amdhsa_uses_dynamic_stack 1\n.end_amdhsa_kernel",
              "descriptor (uses_dynamic_stack)"},
             {"accum_offset 8", "accum_offset 4", "[resources] 1 kernel: same code, reserved (accum_granules)"},
             {"free_sgpr 16", "free_sgpr 4", "reserved (sgpr_granules)"},
             {".vgpr_count: 16", ".vgpr_count: 4", "reserved (.vgpr_count)"},
             {"--gfx942", "--gfx942:sramecc-", "+ sramecc=off"},
             {".text", ".amdhsa_code_object_version 4\n.text", "features (code_object)"},
             {".globl k", "", "entry (exported)"},
             {".p2align 8", "s_nop 0", "entry (misaligned_by)"},
             {".name: k", ".name: other", "metadata (.name)"},
             {"[1, 2]", "[1, 1]", "metadata (amdhsa.version)"},
             {"k.kd", "gone.kd", "arguments"},
             {"    .sgpr_count", "    .kernelpin: {format: 1}\n    .sgpr_count", "claims (format)"}}) {
        writeFile("out/k.s", replaceAll(kernel, edit.from, edit.to));
        EXPECT_TRUE(ends(check(), 1, {edit.summary})) << edit.to;
    }
}

TEST_F(Interface, OurOwnKernelsAreHeldToTheirsWithNoLlvm) {
    options.kernels.clear();
    options.llvm = "/no/llvm/here";
    writeFile("corpus/a.yaml", configText());
    ASSERT_TRUE(ends(accept(), 0));
    tamper([](Kernel& kernel) { kernel.metadata = replaceAll(kernel.metadata, "multiples: [1,", "multiples: [8,"); });
    EXPECT_TRUE(ends(check(), 1, {"[interface] 2 kernels: claims (size_multiples)", "+ size_multiples=[8, "}));
    tamperWithCode(".end_amdhsa_kernel", ".amdhsa_reserve_vcc 0\n.end_amdhsa_kernel");
    EXPECT_TRUE(ends(check(), 1, {"descriptor (.amdhsa_reserve_vcc)"}));
}

TEST_F(Interface, ARenameIsOnlyARename) {
    options.kernels.clear();
    writeFile("corpus/a.yaml", configText("", "DepthU: [64]\n        - GlobalSplitU: [2]"));
    ASSERT_TRUE(ends(accept(), 0));
    tamper([](Kernel& kernel) {
        for (std::string* text : {&kernel.name, &kernel.code, &kernel.metadata}) {
            *text = replaceAll(*text, "Cijk_A", "Dijk_A");
        }
    });
    EXPECT_TRUE(ends(accept({.reason = "r", .only = {"renamed"}}), 0, {"1 written"}));
}

TEST_F(Interface, ThePreloadEntryIsPinned) {
    const auto padded = [](std::string_view padding) {
        std::string code =
            fmt::format("s_load_dword s2, s[0:1], 0\ns_waitcnt lgkmcnt(0)\ns_branch .Lgo\n{}\n.Lgo:\n", padding);
        for (int i = 0; i < 80; ++i) {
            code += "s_add_u32 s2, s2, 1\n";
        }
        return replaceAll(plainKernel("k", code), "  .amdhsa_kernarg_size",
                          ".amdhsa_user_sgpr_kernarg_preload_length 1\n.amdhsa_kernarg_size");
    };
    EXPECT_TRUE(ends(diff(padded(".p2align 8"), padded(".fill 60, 4, 0xbf800000")), 0));
    EXPECT_TRUE(ends(diff(padded(".p2align 8"), padded(".p2align 7")), 1,
                     {"entry (preload_entry)", "+ preload_entry=instruction 36"}));
    EXPECT_TRUE(ends(diff(padded(".p2align 8"), padded(".fill 61, 4, 0")), 1));
}

TEST_F(Interface, ATableAmongTheInstructionsIsPinnedBitByBit) {
    const auto withTable = [](std::string_view word) {
        return plainKernel("k", fmt::format("s_getpc_b64 s[4:5]\n.Lhere:\ns_add_u32 s4, s4, .Ltable-.Lhere\n"
                                            "s_addc_u32 s5, s5, 0\ns_load_dword s6, s[4:5], 0\ns_endpgm\n"
                                            ".Ltable:\n.long {}\nv_mov_b32 v9, 0",
                                            word));
    };
    // As instructions, the two would differ only in a register's number.
    EXPECT_TRUE(ends(diff(withTable("0x7e020280"), withTable("0x7e040280")), 1, {"the data that it reaches"}));
}

const std::string librarySource = R"(
__constant float named[8] = {1, 2, 3, 5, 8, 13, 21, 34};
__constant float behind[4] = {7, 7, 8, 9};
__constant float* __constant pointers[2] = {named, behind};
__constant float unused[4] = {4, 3, 2, 1};
__global int variable = 55;
#define I __builtin_amdgcn_workitem_id_x()
__attribute__((noinline)) float inner(float x) { return x * 2.25f; }
__attribute__((noinline)) float outer(float x, float y) { return inner(x) - y; }
__kernel void first(__global float* o) { o[I] *= 1.25f; }
__kernel void reads_named(__global float* o) { o[I] *= named[I & 7]; }
__kernel void reads_pointers(__global float* o) { o[I] *= pointers[I & 1][2]; }
__kernel void reads_variable(__global float* o) { o[I] *= variable; }
__kernel void calls(__global float* o) { o[I] = outer(o[I], o[0]); }
__kernel void own_a(__global float* o) { const float t[] = {41, 43, 47, 53, 59, 61, 67, 71}; o[I] *= t[I & 7]; }
__kernel void own_b(__global float* o) { const float t[] = {73, 79, 83, 89, 97, 101, 103, 107}; o[I] *= t[I & 7]; }
)";

TEST_F(Interface, AnEditChangesTheKernelsThatReachItAndNoOthers) {
    struct Edit {
        const char* from;
        const char* to;
        std::set<std::string> kernels;
    };
    for (const char* target : {"gfx942", "gfx1201", "gfx1250"}) {
        compile(librarySource, "out/k.hsaco", target);
        ASSERT_TRUE(ends(accept(), 0));
        for (const Edit& edit : std::initializer_list<Edit>{
                 {"o[I] *= 1.25f;", "for (int i = 0; i < 40; ++i) o[I * i] *= o[i];", {"first"}},
                 {"21, 34", "21, 35", {"reads_named", "reads_pointers"}},
                 {"8, 9}", "8, 10}", {"reads_pointers"}},
                 {"{named, behind}", "{behind, named}", {"reads_pointers"}},
                 {"2, 1}", "2, 0}", {}},
                 {"= 55", "= 56", {"reads_variable"}},
                 {"2.25f", "3.25f", {"calls"}},
                 {"outer(o[I], o[0])", "outer(o[0], o[I])", {"calls"}},
                 {"67, 71", "67, 72", {"own_a"}},
                 {"{73,", "{74,", {"own_b"}}}) {
            compile(replaceAll(librarySource, edit.from, edit.to), "out/k.hsaco", target);
            std::set<std::string> changed;
            const gate::Run result = gate::check(options);
            for (const baseline::Change& change : result.report.cases.at(0).changes) {
                changed.insert(change.subject);
            }
            EXPECT_EQ(changed, edit.kernels) << edit.to << " on " << target;
        }
    }
}

TEST_F(Interface, TwoKernelsOfOneNameMayNotDifferInIt) {
    writeFile("out/a.s", plainKernel("k"));
    writeFile("out/b.s", replaceAll(plainKernel("k"), "--gfx942", "--gfx942:xnack-"));
    EXPECT_THAT(accept().output, Not(HasSubstr("name-collision")));
    writeFile("out/b.s", replaceAll(plainKernel("k"), ".offset: 8,", ".offset: 16,"));
    EXPECT_TRUE(ends(accept(), 1, {"name-collision"}));
}

} // namespace
} // namespace kernelpin::tests
