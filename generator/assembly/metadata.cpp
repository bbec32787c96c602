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
    std::string text = "    .kernelpin:\n";
    const auto field = [&](std::string_view key, const auto& value) {
        text += fmt::format("      {}: {}\n", key, value);
    };
    const auto list = [](const auto& values) { return fmt::format("[{}]", fmt::join(values, ", ")); };
    const auto& [a, b] = solution.inputs;
    field("format", 1);
    for (const auto& [tile, letter] : {std::pair(&a, 'a'), {&b, 'b'}}) {
        field(fmt::format("type_{}", letter), spell(tile->memoryType));
        if (tile->type != tile->memoryType) {
            field(fmt::format("type_mac_{}", letter), spell(tile->type));
        }
    }
    field("type_d", spell(problem.output));
    field("type_compute", spell(problem.compute));
    if (problem.xf32) {
        field("xf32", true);
    }
    field("transpose_a", problem.transposeA);
    field("transpose_b", problem.transposeB);
    field("batched", problem.batched);
    field("use_beta", problem.useBeta);
    field("bias", problem.useBias ? static_cast<int>(problem.biasDirection) : 0);
    field("bias_types", list(biasTypes));
    field("scale_alpha_vec", problem.useScaleAlphaVec ? static_cast<int>(problem.scaleAlphaVecDirection) : 0);
    if (problem.scaleAB != config::InputScales::None) {
        field("scale_ab", problem.scaleAB == config::InputScales::Scalar ? "scalar" : "vector");
    }
    if (problem.useScaleCD) {
        field("scale_cd", true);
    }
    if (problem.auxiliary) {
        field("type_e", spell(*problem.auxiliary));
    }
    field("activation", spellingOf(problem.activation));
    field("macro_tile", list(std::array{a.rows, b.rows}));
    field("depth_u", solution.depth());
    field("size_multiples",
          list(std::array{a.rowMultiple, b.rowMultiple, solution.parameters.assertSummationElementMultiple}));
    if (solution.parameters.bAddrInterleave) {
        field("interleave_b", b.lanesPerLine);
    }
    if (solution.parameters.kRingShift) {
        field("k_ring_shift", fmt::format("{{line_bytes: {}, read_widths: [{}, {}]}}", solution.target->cacheLineBytes,
                                          a.loadWidth, b.loadWidth));
    }
    return text;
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
                       "argumentBytes"_a = kernel::argumentBytes(arguments), "threads"_a = solution.threads,
                       "waveSize"_a = solution.target->waveSize, "sgprs"_a = kernel.registers.scalar,
                       "vgprs"_a = allocatedVectorRegisters(kernel.registers), "agprs"_a = kernel.registers.accumulator,
                       "arguments"_a = argumentsText(arguments), "problem"_a = problemText(solution));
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
