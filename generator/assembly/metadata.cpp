#include "generator/assembly/assembly.hpp"
#include "generator/kernel/argument_layout.hpp"
#include "generator/kernel/user_arguments.hpp"
#include "generator/solution/convention.hpp"
#include "generator/solution/host_settings.hpp"
#include "generator/solution/limits.hpp"
#include "generator/solution/multiply_adds.hpp"

#include <fmt/format.h>

namespace kernelpin::assembly {
namespace {

using config::DataType;
using namespace fmt::literals;

std::string_view spellingOf(DataType type, const target::Target& target) {
    const bool fnuz = target.float8 == target::Float8Format::Fnuz;
    if (config::isComplex(type)) {
        return type == DataType::C32 ? "c32" : "c64";
    }
    if (config::bitsOf(type) < 8) {
        return type == DataType::F4 ? "fp4" : (type == DataType::F6 ? "fp6" : "bf6");
    }
    const std::array<std::string_view, 8> spellings{
        "f32", "f64", "f16", "i32", "bf16", "i8", fnuz ? "fp8_fnuz" : "fp8", fnuz ? "bf8_fnuz" : "bf8"};
    return spellings.at(static_cast<int>(type));
}

std::string_view spellingOf(config::ActivationSet set) {
    constexpr std::array<std::string_view, 3> spellings{"none", "all", "hipblaslt_all"};
    return spellings.at(static_cast<int>(set));
}

/// A further key of a one-line map, unless it has the value that its absence stands for.
template <typename Value>
std::string keyUnless(std::string_view key, Value value, Value implied) {
    return value == implied ? "" : fmt::format(", {}: {}", key, value);
}

std::string spellingOf(config::Microscaling scaling, config::MxScaleFormat format) {
    constexpr std::array<std::string_view, 3> types{"e8", "e5m3", "fp8"};
    constexpr std::array<std::string_view, 4> layouts{"", "plain", "host_pre_swizzle", "in_memory_swizzle"};
    return fmt::format("{{block: {}, type: {}, layout: {}}}", scaling.block, types.at(static_cast<int>(scaling.type)),
                       layouts.at(static_cast<int>(format)));
}

std::string argumentsText(const std::vector<kernel::ArgumentSlot>& slots) {
    std::string text;
    for (const kernel::ArgumentSlot& slot : slots) {
        text.append("      - {.name: ").append(slot.name).append(", .offset: ").append(std::to_string(slot.offset));
        text.append(", .size: ").append(std::to_string(slot.bytes)).append(", .value_kind: ");
        text.append(slot.isPointer ? "global_buffer, .address_space: generic}\n" : "by_value}\n");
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
        if (tile->isSwizzled) {
            field(fmt::format("swizzled_{}", letter), true);
        }
        if (const config::Microscaling scaling = solution.scalingOf(tile->side); scaling.block > 0) {
            field(fmt::format("mx_{}", letter), spellingOf(scaling, solution.parameters.mxScaleFormat));
        }
    }
    field("type_d", spell(problem.output));
    field("type_compute", spell(solution::sumsInHalves(problem) ? config::DataType::F16 : problem.compute));
    if (problem.xf32) {
        field(problem.xf32ByBf16 ? "xf32_by_bf16" : "xf32", true);
    }
    if (solution.sparseSide()) {
        field("sparse", solution.sparseSide() == solution::Side::A ? 'a' : 'b');
        field("sparse_metadata", problem.metadataAcrossK ? "across_k" : "along_k");
    }
    field("transpose_a", problem.transposeA);
    field("transpose_b", problem.transposeB);
    if (problem.conjugateA) {
        field("conjugate_a", true);
    }
    if (problem.conjugateB) {
        field("conjugate_b", true);
    }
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
    for (const auto& [key, type] :
         {std::pair("type_activation", problem.activationType), {"type_amax", problem.amax}}) {
        if (type) {
            field(key, spell(*type));
        }
    }
    if (problem.gradient) {
        field("gradient", true);
    }
    if (problem.sumsInput()) {
        field("bias_source", problem.biasSource == config::BiasSource::A ? "a" : "b");
    }
    if (problem.activationNoGuard) {
        field("activation_guard", false);
    }
    if (problem.stochasticRounding) {
        field("stochastic_rounding", true);
    }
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

std::string streamKText(const solution::Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    return fmt::format("      stream_k: {{mode: {}{}{}{}{}}}\n", parameters.streamK,
                       keyUnless("atomic", parameters.streamKAtomic, false),
                       keyUnless("whole_tiles", parameters.streamKForceDpOnly, false),
                       keyUnless("xcc_mapping", parameters.streamKXccMapping, 0),
                       keyUnless("debug", parameters.debugStreamK, 0));
}

std::string slicesText(const solution::Solution& solution) {
    constexpr std::array<std::string_view, 3> algorithms{"single_buffer", "multiple_buffer", "single_kernel"};
    const int counters = std::max(1, solution::hostSettingsOf(solution).countersPerTile);
    return fmt::format("      global_split_u: {{algorithm: {}{}{}}}\n",
                       algorithms.at(static_cast<int>(solution.parameters.splitAlgorithm)),
                       keyUnless("unsplit", solution.split.runsUnsplit, false),
                       keyUnless("counters_per_tile", counters, 1));
}

/// How the work is shared among workgroups and kernels.
std::string sharingText(const solution::Solution& solution, std::span<const std::string> helpers) {
    std::string text = solution.launch.xcc > 1 ? "      xcc_mapping: true\n" : "";
    text += solution.split.hasSlices ? slicesText(solution) : "";
    text += solution.split.streams() ? streamKText(solution) : "";
    return helpers.empty() ? text : text + fmt::format("      helpers: [{}]\n", fmt::join(helpers, ", "));
}

/// How the host passes the arguments.
std::string passingText(const solution::Solution& solution) {
    std::string text = solution.problem.groupedGemm ? "      grouped: true\n" : "";
    text += kernel::takesUserArguments(solution) ? "      user_arguments: true\n" : "";
    text += solution.problem.stridedBatched ? "" : "      pointer_arrays: true\n";
    // As in Tensile, a kernel without buffer loads is never given a stagger.
    text += solution.parameters.bufferLoad ? "" : "      staggers: false\n";
    if (solution.parameters.runtime != config::Release::Four) {
        // Without the tag, the assembler makes a number even of quoted digits.
        text += fmt::format("      runtime: !str {}\n", solution::conventionOf(solution.parameters.runtime).name);
    }
    return text;
}

std::string limitsText(const solution::Solution& solution) {
    const solution::Limits limits = solution::limitsOf(solution);
    std::string text = solution.target->family == target::Family::Gfx12 ? "      flat_grid: true\n" : "";
    text += fmt::format("      limits:\n        sizes: [{}]\n        workgroups: {}\n", fmt::join(limits.sizes, ", "),
                        limits.workgroups);
    if (limits.iterations) {
        text += fmt::format("        iterations: {}\n", *limits.iterations);
    }
    return text + fmt::format("        tile_span: [{}]\n", fmt::join(limits.tileSpans, ", "));
}

/// One item of `amdhsa.kernels`, as far as LLVM knows its keys.
std::string kernelText(const FinishedKernel& kernel) {
    const solution::Solution& solution = kernel.solution;
    const std::vector<kernel::ArgumentSlot>& arguments = kernel.arguments;
    return fmt::format(R"(  - .name: {name}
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
{arguments})",
                       "name"_a = kernel.name, "lds"_a = solution.ldsBytes(),
                       "argumentBytes"_a = kernel::argumentBytes(arguments), "threads"_a = solution.threads,
                       "waveSize"_a = solution.target->waveSize, "sgprs"_a = kernel.registers.scalar,
                       "vgprs"_a = allocatedVectorRegisters(kernel.registers), "agprs"_a = kernel.registers.accumulator,
                       "arguments"_a = argumentsText(arguments));
}

} // namespace

std::string helperMetadataText(const FinishedKernel& helper) {
    return kernelText(helper) + "    .kernelpin: {format: 1, helper: true}\n";
}

std::string metadataText(const FinishedKernel& kernel, std::span<const std::string> helpers) {
    return kernelText(kernel) + problemText(kernel.solution) + passingText(kernel.solution) +
           limitsText(kernel.solution) + sharingText(kernel.solution, helpers);
}

std::string launchesText(std::span<const solution::LaunchValues> launches) {
    std::string text = "      launches:\n";
    for (const solution::LaunchValues& launch : launches) {
        text += fmt::format("        - {{work_group_mapping: {}, stagger_u: {}, stagger_shift: {}, stagger_mapping: {}",
                            launch.workGroupMapping, launch.staggerU, launch.staggerShift, launch.staggerMapping);
        text += keyUnless("split", launch.split, 1) + keyUnless("split_coalesced", launch.splitCoalesced, false) +
                keyUnless("split_round_robin", launch.splitRoundRobin, false) + keyUnless("xcc", launch.xcc, 1) +
                keyUnless("xcc_group", launch.xccGroup, -1) + "}\n";
    }
    return text.append(metadataClosing);
}

} // namespace kernelpin::assembly
