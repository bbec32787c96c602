#include "generator/generate.hpp"

#include "generator/assembly/assembly.hpp"
#include "generator/kernel/gemm.hpp"
#include "generator/kernel/helpers/helper.hpp"
#include "generator/kernel/helpers/helper_arguments.hpp"
#include "generator/kernel/user_arguments.hpp"
#include "generator/solution/derive.hpp"
#include "generator/solution/naming.hpp"
#include "generator/solution/occupancy.hpp"
#include "generator/solution/steps.hpp"
#include "generator/solution/tensile_rules.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin {
namespace {

using solution::Rejection;
using solution::Solution;

Outcome refused(std::vector<solution::Diagnostic> diagnostics) {
    const bool unbuilt = diagnostics.front().code == solution::unsupportedCode;
    return {unbuilt ? Status::Unsupported : Status::Rejected, std::move(diagnostics)};
}

solution::Refusal checkRegisters(const Solution& solution, const passes::RegisterCounts& used) {
    const target::Target& target = *solution.target;
    if (used.scalar <= target.scalarRegisters && used.vector <= target.vectorRegisters &&
        assembly::allocatedVectorRegisters(used) <= target.registersPerWave(solution.threads)) {
        return {};
    }
    return rejectTile(solution, Rejection::RegisterOverflow,
                      fmt::format("with DepthU {}, the kernel needs {} vector, {} accumulation and {} scalar registers",
                                  solution.depth(), used.vector, used.accumulator, used.scalar));
}

std::vector<DerivedValue> derivedValues(const Solution& solution) {
    const config::Parameters& resolved = solution.parameters;
    const int factor = solution.split.runsUnsplit ? config::automatic : resolved.globalSplitU;
    std::vector<DerivedValue> values{{"MacroTile0", solution.a().rows},
                                     {"MacroTile1", solution.b().rows},
                                     {"DepthU", solution.depth()},
                                     {"NumThreads", solution.threads},
                                     {"VectorWidthA", resolved.vectorWidthA},
                                     {"VectorWidthB", resolved.vectorWidthB},
                                     {"GlobalReadVectorWidthA", resolved.globalReadVectorWidthA},
                                     {"GlobalReadVectorWidthB", resolved.globalReadVectorWidthB},
                                     {"LocalReadVectorWidth", resolved.localReadVectorWidth},
                                     {"StoreVectorWidth", resolved.storeVectorWidth},
                                     {"TransposeLDS", resolved.transposeLds},
                                     {"LdsPadA", resolved.ldsPadA},
                                     {"LdsPadB", resolved.ldsPadB},
                                     {"LdsBlockSizePerPadA", resolved.ldsBlockSizePerPadA},
                                     {"LdsBlockSizePerPadB", resolved.ldsBlockSizePerPadB},
                                     {"1LDSBuffer", resolved.oneLdsBuffer},
                                     {"LdsNumBytes", solution.ldsBytes()},
                                     {"GlobalSplitU", solution.split.streams() ? 0 : factor}};
    if (solution.split.streams()) {
        values.insert(values.end(), {{"StreamK", resolved.streamK},
                                     {"StreamKAtomic", resolved.streamKAtomic},
                                     {"StreamKForceDPOnly", resolved.streamKForceDpOnly},
                                     {"StreamKXCCMapping", resolved.streamKXccMapping}});
    }
    if (resolved.directToLds != 0) {
        values.push_back({"DirectToLds", resolved.directToLds});
    }
    if (resolved.bAddrInterleave) {
        values.push_back({"AssertFree1DivByMT1LowbitGT1", solution.b().rows});
        values.push_back({"LVCB", solution.b().lanesPerLine});
    }
    // With DepthU, MacroTile1 and LVCB, these are the fields of AssertKRingShiftTailWrapOnly.
    if (resolved.kRingShift) {
        values.push_back({"KRingShiftCacheLineBytes", solution.target->cacheLineBytes});
        values.push_back({"KRingShiftElementBytes", solution.b().globalBytes()});
    }
    return values;
}

solution::Settled settledOf(const Solution& solution, const passes::RegisterCounts& registers) {
    const config::Parameters& resolved = solution.parameters;
    return {resolved,
            {solution.a().rowMultiple, solution.b().rowMultiple, resolved.assertSummationElementMultiple},
            {solution.a().waves, solution.b().waves},
            solution.waves(),
            residentWorkgroups(solution, assembly::allocatedVectorRegisters(registers))};
}

assembly::FinishedKernel allocated(const Solution& solution, std::string name,
                                   std::vector<kernel::ArgumentSlot> arguments, ir::Program program) {
    passes::schedule(program);
    passes::dropUnreadResults(program);
    passes::separateMasks(program);
    passes::useGlobalAddresses(program);
    const passes::RegisterCounts registers = passes::allocateRegisters(program);
    return {solution, std::move(name), std::move(arguments), std::move(program), registers};
}

assembly::FinishedKernel allocated(const Solution& solution, const std::string& name) {
    return allocated(solution, name, kernel::argumentLayout(solution), kernel::buildGemm(solution));
}

Helper emitHelper(const solution::HelperPlan& plan) {
    assembly::FinishedKernel helper =
        allocated(plan.solution, plan.name, kernel::helperLayout(plan), kernel::buildHelper(plan));
    passes::finishCode(helper.program);
    return {plan.name, plan.solution.target, instructionsText(helper, plan.name + '_'), descriptorText(helper),
            helperMetadataText(helper)};
}

std::vector<Helper> emitHelpers(const Solution& solution) {
    std::vector<Helper> helpers;
    std::ranges::transform(solution::helpersOf(solution), std::back_inserter(helpers), emitHelper);
    return helpers;
}

/// Builds a kernel, and runs the passes up to the allocation of registers.
assembly::FinishedKernel build(const Solution& solution) {
    const std::string name = solution::kernelName(solution);
    assembly::FinishedKernel kernel = allocated(solution, name);
    // With no local prefetch asked for, nothing says that a group's reads have to be in hand together.
    if (solution.parameters.prefetchLocalRead == 0 && checkRegisters(solution, kernel.registers)) {
        return allocated(readingAtUse(solution), name);
    }
    return kernel;
}

/// Runs the remaining passes.
solution::Refusal finish(assembly::FinishedKernel& kernel) {
    const Solution& solution = kernel.solution;
    if (solution::Refusal refusal = checkRegisters(solution, kernel.registers)) {
        return refusal;
    }
    passes::finishCode(kernel.program);
    if (!passes::branchesReach(kernel.program)) {
        return reject(Rejection::LoopTooLong, "DepthU", solution.depth(), "a branch cannot span the unrolled loop");
    }
    return {};
}

/// The text of a finished kernel, and its helpers.
Outcome accepted(const Solution& solution, const assembly::FinishedKernel& kernel) {
    const std::string& name = kernel.name;
    std::vector<Helper> helpers = emitHelpers(solution);
    std::vector<std::string> helperNames;
    std::ranges::transform(helpers, std::back_inserter(helperNames), &Helper::name);
    std::string code = assembly::headerText(*solution.target) + instructionsText(kernel, "");
    code.append(assembly::paddingText(*solution.target)).append(descriptorText(kernel));
    const passes::RegisterCounts& registers = kernel.registers;
    const Resources resources{registers.vector, registers.accumulator, registers.scalar, solution.ldsBytes()};
    return {Status::Accepted,
            {},
            Kernel{name, solution::fileNameOf(name), std::move(code), metadataText(kernel, helperNames), resources,
                   std::move(helpers), kernel::takesUserArguments(solution)},
            solution.launch,
            derivedValues(solution),
            limitsOf(solution),
            hostSettingsOf(solution),
            settledOf(solution, registers)};
}

/// The rest of a file: the helpers' code, and the metadata up to the main kernel's.
std::string helpersText(std::span<const Helper> helpers) {
    std::string text;
    for (const Helper& helper : helpers) {
        text.append(helper.code).append(&helper == &helpers.back() ? assembly::paddingText(*helper.target) : "");
        text += helper.descriptor;
    }
    text += assembly::metadataOpening;
    for (const Helper& helper : helpers) {
        text += helper.metadata;
    }
    return text;
}

std::string fileOf(const Kernel& kernel, std::span<const Helper> helpers,
                   std::span<const solution::LaunchValues> launches) {
    // The code of a hand-written kernel is a complete file.
    return kernel.metadata.empty()
               ? kernel.code
               : kernel.code + (helpersText(helpers) + kernel.metadata + assembly::launchesText(launches));
}

/// A kernel that misses a further workgroup by a few registers is built again with fewer, and that is kept if it helps.
Outcome emitForOccupancy(const Solution& solution, const config::Parameters& asked) {
    constexpr int likelySaving = 8;
    const auto residentWith = [](const Solution& of, const assembly::FinishedKernel& kernel, int saving = 0) {
        return residentWorkgroups(of, assembly::allocatedVectorRegisters(kernel.registers) - saving);
    };
    assembly::FinishedKernel kernel = build(solution);
    if (const solution::Refusal refusal = finish(kernel)) {
        return refused({*refusal});
    }
    const int resident = residentWith(solution, kernel);
    if (residentWith(solution, kernel, likelySaving) != resident) {
        const auto derived = solution::derive(solution.problem, sparingRegisters(asked, solution), *solution.target);
        if (const auto* sparing = std::get_if<Solution>(&derived)) {
            assembly::FinishedKernel other = build(*sparing);
            if (residentWith(*sparing, other) > resident && !finish(other)) {
                return accepted(*sparing, other);
            }
        }
    }
    return accepted(solution, kernel);
}

Outcome generateAtDepth(const config::ProblemType& problem, const config::Parameters& parameters,
                        const target::Target& target) {
    try {
        auto derived = solution::derive(problem, parameters, target);
        const auto* solution = std::get_if<Solution>(&derived);
        return solution != nullptr ? emitForOccupancy(*solution, parameters) : refused(std::get<1>(std::move(derived)));
    } catch (const std::logic_error& error) {
        return {Status::Failed, {{"generator-bug", "", "", fmt::format("The generator failed: {}.", error.what())}}};
    }
}

/// The last way to save registers is to read LDS at each product, and not ahead. The kernel's name then says PLR0.
Outcome generateToFit(const config::ProblemType& problem, config::Parameters parameters, const target::Target& target) {
    Outcome outcome = generateAtDepth(problem, parameters, target);
    const std::string_view overflow = solution::allRejections()[static_cast<int>(Rejection::RegisterOverflow)].code;
    if (outcome.kernel || outcome.diagnostics.front().code != overflow || parameters.prefetchLocalRead == 0) {
        return outcome;
    }
    parameters.prefetchLocalRead = 0;
    Outcome other = generateAtDepth(problem, parameters, target);
    if (other.kernel) {
        other.derived.push_back({"PrefetchLocalRead", 0});
    }
    return other.status != Status::Rejected ? other : outcome;
}

/// Tries TensileLite's depths in its order. If none gives a kernel, the shallowest that holds a matrix instruction says
/// why.
Outcome generateDeepest(const config::ProblemType& problem, config::Parameters parameters,
                        const target::Target& target) {
    constexpr int deepest = 1024;
    constexpr int shallowest = 16;
    const int instructionDepth = parameters.matrixInstruction.empty() ? 1 : parameters.matrixInstruction[2];
    for (parameters.depthU = deepest;; parameters.depthU /= 2) {
        Outcome outcome = generateAtDepth(problem, parameters, target);
        if (outcome.status != Status::Rejected || parameters.depthU / 2 < std::max(shallowest, instructionDepth)) {
            return outcome;
        }
    }
}

} // namespace

std::string_view toString(Status status) {
    constexpr std::array<std::string_view, 4> names{"accepted", "rejected", "unsupported", "failed"};
    return names.at(static_cast<int>(status));
}

std::string_view handWrittenName(const config::Parameters& parameters) {
    // Tensile's hand-written kernels take its own arguments, which no runtime here passes.
    if (parameters.release == config::Release::Tensile) {
        return "";
    }
    const auto found = std::ranges::find(parameters.unbuilt, "CustomKernelName", &config::UnbuiltSetting::name);
    return found != parameters.unbuilt.end() ? std::string_view(found->value) : "";
}

Outcome generate(const config::ProblemType& problem, const config::Parameters& parameters,
                 const target::Target& target) {
    if (const std::string_view name = handWrittenName(parameters); !name.empty()) {
        solution::Diagnostic diagnostic = solution::unsupported("CustomKernelName", name);
        diagnostic.message = fmt::format(
            "CustomKernelName {}: the kernel is hand-written. Name its folder with --custom-kernels.", name);
        return refused({diagnostic});
    }
    if (parameters.release == config::Release::Tensile) {
        const auto adjusted = solution::applyTensileRules(problem, parameters, target);
        const auto* own = std::get_if<config::Parameters>(&adjusted);
        Outcome outcome = own != nullptr ? generateToFit(problem, *own, target) : refused({std::get<1>(adjusted)});
        solution::nameTensile(outcome.diagnostics);
        return outcome;
    }
    if (parameters.depthU == config::automatic) {
        return generateDeepest(problem, parameters, target);
    }
    return generateToFit(problem, parameters, target);
}

std::vector<Helper> helpersFor(const config::ProblemType& problem, const config::Parameters& parameters,
                               const target::Target& target) {
    Solution solution{problem, parameters, &target};
    return solution::chooseSplit(solution) ? std::vector<Helper>{} : emitHelpers(solution);
}

std::string assemblyFile(const Kernel& kernel, std::span<const solution::LaunchValues> launches) {
    return fileOf(kernel, kernel.helpers, launches);
}

std::string assemblyFileWithoutHelpers(const Kernel& kernel, std::span<const solution::LaunchValues> launches) {
    return fileOf(kernel, {}, launches);
}

std::string assemblyFile(const Helper& helper) {
    return assembly::headerText(*helper.target) + helpersText({&helper, 1}).append(assembly::metadataClosing);
}

} // namespace kernelpin
