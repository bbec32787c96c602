#include "generator/assembly/assembly.hpp"
#include "generator/ir/print.hpp"
#include "generator/kernel/entry.hpp"

#include <fmt/format.h>

namespace kernelpin::assembly {
namespace {

std::string preloadingLine(const solution::Solution& solution) {
    const int dwords = solution.parameters.preloadKernArgs ? kernel::preloadedDwords : 0;
    return solution.target->preloadsArguments ? fmt::format("  .amdhsa_user_sgpr_kernarg_preload_length {}\n", dwords)
                                              : "";
}

std::string workgroupIdLines(const target::Target& target) {
    std::string lines;
    for (const char axis : std::string_view(target.family == target::Family::Gfx12 ? "xyz" : "x")) {
        lines += fmt::format("  .amdhsa_system_sgpr_workgroup_id_{} 1\n", axis);
    }
    return lines;
}

std::string registerFileDirective(const FinishedKernel& kernel) {
    if (kernel.solution.target->accumulationRegisters == 0) {
        return fmt::format(".amdhsa_wavefront_size32 {:d}", kernel.solution.target->waveSize == 32);
    }
    return fmt::format(".amdhsa_accum_offset {}", accumulatorOffset(kernel.registers));
}

} // namespace

std::string headerText(const target::Target& target) {
    return fmt::format(".amdgcn_target \"amdgcn-amd-amdhsa--{}\"\n.amdhsa_code_object_version 5\n", target.name);
}

std::string instructionsText(const FinishedKernel& kernel, std::string_view labelPrefix) {
    const std::string head = fmt::format(R"(
.text
.protected {0}
.globl {0}
.p2align 8
.type {0},@function
{0}:
)",
                                         kernel.name);
    return head + ir::print(kernel.program, labelPrefix) +
           fmt::format(".L{1}end:\n.size {0}, .L{1}end-{0}\n", kernel.name, labelPrefix);
}

/// The instruction prefetcher reads past the end of the code, and must find memory there. As in LLVM, that is 16 cache
/// lines of s_nop, or 3 of s_code_end.
std::string_view paddingText(const target::Target& target) {
    return target.family == target::Family::Gfx9 ? ".p2alignl 6, 0xbf800000\n.fill 256, 4, 0xbf800000\n"
                                                 : ".p2alignl 7, 0xbf9f0000\n.fill 96, 4, 0xbf9f0000\n";
}

std::string descriptorText(const FinishedKernel& kernel) {
    using namespace fmt::literals;
    return fmt::format(
        R"(
.rodata
.p2align 6
.amdhsa_kernel {name}
  .amdhsa_group_segment_fixed_size {lds}
  .amdhsa_kernarg_size {argumentBytes}
  .amdhsa_user_sgpr_count {userSgprs}
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
{preloading}{workgroupIds}  .amdhsa_next_free_sgpr {sgprs}
  .amdhsa_next_free_vgpr {vgprs}
  {registerFile}
  .amdhsa_float_denorm_mode_32 3
  .amdhsa_float_denorm_mode_16_64 3
.end_amdhsa_kernel
)",
        "workgroupIds"_a = workgroupIdLines(*kernel.solution.target), "name"_a = kernel.name,
        "lds"_a = kernel.solution.ldsBytes(), "argumentBytes"_a = kernel::argumentBytes(kernel.arguments),
        "userSgprs"_a = kernel::declaredUserSgprs(kernel.solution), "preloading"_a = preloadingLine(kernel.solution),
        "sgprs"_a = kernel.registers.scalar, "vgprs"_a = allocatedVectorRegisters(kernel.registers),
        "registerFile"_a = registerFileDirective(kernel));
}

} // namespace kernelpin::assembly
