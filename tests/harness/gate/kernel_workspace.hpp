#pragma once

#include "harness/support/process.hpp"
#include "harness/toolchain/loader.hpp"
#include "tests/harness/gate/workspace.hpp"

namespace kernelpin::tests {

/// A kernel that nothing describes, so it is pinned and never executed. Its code starts on a line of its own.
inline std::string plainKernel(std::string_view name, std::string_view code = "v_mov_b32 v1, 7",
                               std::string_view target = "gfx942") {
    return fmt::format(R"(.amdgcn_target "amdgcn-amd-amdhsa--{2}"
.text
.globl {0}
.p2align 8
.type {0},@function
{0}:
{1}
s_endpgm
.rodata
.p2align 6
.amdhsa_kernel {0}
  .amdhsa_kernarg_size 12
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_next_free_vgpr 16
  .amdhsa_next_free_sgpr 16
  .amdhsa_accum_offset 8
.end_amdhsa_kernel
.amdgpu_metadata
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: {0}
    .symbol: {0}.kd
    .args:
      - {{.offset: 0, .size: 8, .value_kind: global_buffer}}
      - {{.offset: 8, .size: 4, .value_kind: by_value}}
    .kernarg_segment_size: 12
    .kernarg_segment_align: 8
    .group_segment_fixed_size: 0
    .private_segment_fixed_size: 0
    .wavefront_size: 64
    .sgpr_count: 16
    .vgpr_count: 16
    .max_flat_workgroup_size: 256
.end_amdgpu_metadata
)",
                       name, code, target);
}

/// A workspace whose `check` and `accept` pin and verify the folder `out`.
class KernelWorkspace : public Workspace {
protected:
    KernelWorkspace() {
        options.kernels = "out";
        options.skipsVerification = false;
        options.skipsCache = false;
    }

    /// A right GEMM, as another generator might leave it. The code goes before its first instruction, where s[0:1]
    /// points at the arguments and v1 to v3 and s8 to s11 are free.
    std::string gemm(const std::string& name = "gemm", const std::string& code = "") {
        static const std::string generated = [&] {
            support::writeFile("gemm.yaml", configText("", "DepthU: [32]\n        - PreloadKernArgs: [False]"));
            EXPECT_TRUE(ends(run({"generate", "gemm.yaml", "--arch=gfx942", "-o", "generated"}), 0));
            const std::string text = support::readFile(toolchain::kernelFilesIn("generated").at(0));
            const std::size_t start = text.find("Cijk");
            return replaceAll(text, text.substr(start, text.find('\n', start) - start), "THE_NAME");
        }();
        return replaceAll(replaceAll(generated, "THE_NAME:\n", "THE_NAME:\n" + code + '\n'), "THE_NAME", name);
    }

    /// Compiles OpenCL into a linked code object.
    static void compile(const std::string& source, const std::filesystem::path& output,
                        const std::string& target = "gfx942") {
        support::writeFile("source.cl", source);
        support::writeFile(output, "");
        const support::ProcessResult result =
            support::runProcess({"clang-22", "-cl-std=CL2.0", "-target", "amdgcn-amd-amdhsa", "-mcpu=" + target,
                                 "-nogpulib", "-O2", "source.cl", "-o", output});
        ASSERT_TRUE(result.succeeded()) << result.err;
    }

    static void assembleAndLink(const std::string& source, const std::filesystem::path& output) {
        support::writeFile("source.s", source);
        support::writeFile(output, "");
        const toolchain::Llvm llvm;
        ASSERT_EQ(llvm.run("llvm-mc",
                           {"-triple=amdgcn-amd-amdhsa", "-mcpu=gfx942", "-filetype=obj", "source.s", "-o", "source.o"})
                      .err,
                  "");
        ASSERT_EQ(llvm.run("ld.lld", {"-shared", "source.o", "-o", output}).err, "");
    }
};

/// The emulator lacks this instruction, and in no lane does it matter.
const std::string unmodelled = "s_getreg_b32 s8, hwreg(HW_REG_TRAPSTS)";

} // namespace kernelpin::tests
