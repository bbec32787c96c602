#include "generator/assembly/assembly.hpp"
#include "generator/kernel/argument_layout.hpp"

#include <fmt/format.h>

namespace kernelpin::assembly {
namespace {

using config::DataType;
using namespace fmt::literals;

std::string_view spellingOf(DataType type, const target::Target& target) {
    const bool fnuz = target.float8 == target::Float8Format::Fnuz;
    const std::array<std::string_view, 8> spellings{
        "f32", "f64", "f16", "i32", "bf16", "i8", fnuz ? "fp8_fnuz" : "fp8", fnuz ? "bf8_fnuz" : "bf8"};
    return spellings.at(static_cast<int>(type));
}

std::string_view spellingOf(config::ActivationSet set) {
    constexpr std::array<std::string_view, 3> spellings{"none", "all", "hipblaslt_all"};
    return spellings.at(static_cast<int>(set));
}

std::string argumentsText(const std::vector<kernel::ArgumentSlot>& slots) {
    std::string text;
    for (const kernel::ArgumentSlot& slot : slots) {
        text += fmt::format("      - {{.name: {}, .offset: {}, .size: {}, .value_kind: {}}}\n", slot.name, slot.offset,
                            slot.bytes, slot.isPointer ? "global_buffer, .address_space: generic" : "by_value");
    }
    return text;
}

/// What `verify` needs to launch the kernel with no config at hand.
std::string problemText(const solution::Solution& solution) {
    const config::ProblemType& problem = solution.problem;
    const auto spell = [&](DataType type) { return spellingOf(type, *solution.target); };
    std::vector<std::string_view> biasTypes;
    std::ranges::transform(solution::storableBiasTypes(problem), std::back_inserter(biasTypes), spell);
    return fmt::format(R"(    .kernelpin:
      format: 1
      type_a: {}
      type_b: {}
      type_d: {}
      type_compute: {}
      transpose_a: {}
      transpose_b: {}
      batched: {}
      use_beta: {}
      bias: {:d}
      bias_types: [{}]
      scale_alpha_vec: {:d}
      activation: {}
      macro_tile: [{}, {}]
      depth_u: {}
      size_multiples: [{}, {}, {}]
)",
                       spell(solution.a().type), spell(solution.b().type), spell(problem.output),
                       spell(problem.compute), problem.transposeA, problem.transposeB, problem.batched, problem.useBeta,
                       problem.useBias, fmt::join(biasTypes, ", "), problem.useScaleAlphaVec,
                       spellingOf(problem.activation), solution.a().rows, solution.b().rows, solution.depth(),
                       solution.a().rowMultiple, solution.b().rowMultiple,
                       solution.parameters.assertSummationElementMultiple);
}

} // namespace

std::string metadataText(const FinishedKernel& kernel) {
    const solution::Solution& solution = kernel.solution;
    const std::vector<kernel::ArgumentSlot> arguments = kernel::argumentLayout(solution.problem);
    return fmt::format(R"(
.amdgpu_metadata
---
amdhsa.version: [1, 2]
amdhsa.kernels:
  - .name: {name}
    .symbol: {name}.kd
    .group_segment_fixed_size: {lds}
    .private_segment_fixed_size: 0
    .kernarg_segment_size: {argumentBytes}
    .kernarg_segment_align: 8
    .max_flat_workgroup_size: {threads}
    .wavefront_size: {waveSize}
    .sgpr_count: {sgprs}
    .vgpr_count: {vgprs}
    .agpr_count: {agprs}
    .args:
{arguments}{problem})",
                       "name"_a = kernel.name, "lds"_a = solution.ldsBytes(),
                       "argumentBytes"_a = arguments.back().offset + arguments.back().bytes,
                       "threads"_a = solution.threads, "waveSize"_a = solution.target->waveSize,
                       "sgprs"_a = kernel.registers.scalar,
                       "vgprs"_a = accumulatorOffset(kernel.registers) + kernel.registers.accumulator,
                       "agprs"_a = kernel.registers.accumulator, "arguments"_a = argumentsText(arguments),
                       "problem"_a = problemText(solution));
}

std::string launchesText(std::span<const solution::LaunchValues> launches) {
    std::string text = "      launches:\n";
    for (const solution::LaunchValues& launch : launches) {
        text +=
            fmt::format("        - {{work_group_mapping: {}, stagger_u: {}, stagger_shift: {}, stagger_mapping: {}}}\n",
                        launch.workGroupMapping, launch.staggerU, launch.staggerShift, launch.staggerMapping);
    }
    return text + "...\n.end_amdgpu_metadata\n";
}

} // namespace kernelpin::assembly
