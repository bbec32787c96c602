#include "generator/assembly/assembly.hpp"
#include "generator/ir/print.hpp"
#include "generator/kernel/argument_layout.hpp"

#include <fmt/format.h>

namespace kernelpin::assembly {

std::string codeText(const FinishedKernel& kernel) {
    using namespace fmt::literals;
    const bool preloads = kernel.solution.parameters.preloadKernArgs;
    const int argumentBytes = kernel::argumentBytes(kernel::argumentLayout(kernel.solution.problem));
    return fmt::format(
        R"(.amdgcn_target "amdgcn-amd-amdhsa--{target}"
.amdhsa_code_object_version 5

.text
.protected {name}
.globl {name}
.p2align 8
.type {name},@function
{name}:
{instructions}.Lend:
.size {name}, .Lend-{name}

.rodata
.p2align 6
.amdhsa_kernel {name}
  .amdhsa_group_segment_fixed_size {lds}
  .amdhsa_kernarg_size {argumentBytes}
  .amdhsa_user_sgpr_count {userSgprs}
  .amdhsa_user_sgpr_kernarg_segment_ptr 1
  .amdhsa_user_sgpr_kernarg_preload_length {preloaded}
  .amdhsa_system_sgpr_workgroup_id_x 1
  .amdhsa_next_free_sgpr {sgprs}
  .amdhsa_next_free_vgpr {vgprs}
  .amdhsa_accum_offset {accumulatorOffset}
  .amdhsa_float_denorm_mode_32 3
  .amdhsa_float_denorm_mode_16_64 3
.end_amdhsa_kernel
)",
        "target"_a = kernel.solution.target->name, "name"_a = kernel.name, "instructions"_a = ir::print(kernel.program),
        "lds"_a = kernel.solution.ldsBytes(), "argumentBytes"_a = argumentBytes,
        "userSgprs"_a = kernel::userSgprs(preloads), "preloaded"_a = preloads ? kernel::preloadedDwords : 0,
        "sgprs"_a = kernel.registers.scalar, "vgprs"_a = allocatedVectorRegisters(kernel.registers),
        "accumulatorOffset"_a = accumulatorOffset(kernel.registers));
}

} // namespace kernelpin::assembly
