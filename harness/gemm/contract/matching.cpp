// A kernel's name holds only the keys that varied among the kernels that were built with it, so several solutions may
// fit. A solution is ruled out only by what loading it cannot change.
#include "harness/gemm/contract/matching.hpp"

#include <fmt/core.h>
#include <map>
#include <numeric>
#include <set>

namespace kernelpin::gemm {
namespace {

using toolchain::Kernel;
using Solutions = Logic::Solutions;

auto scalesOf(const std::optional<BlockScaling>& scaling) {
    return scaling ? std::optional(std::pair(scaling->block, scaling->type)) : std::nullopt;
}

/// All of a problem type that a name shows, but for the bias's types and source, and _GG.
auto namedPartOf(const ProblemType& problem) {
    const Contract& gemm = problem.gemm;
    const Features& features = gemm.features;
    return std::tuple(gemm.batched, gemm.transposeA, gemm.transposeB, gemm.typeA, gemm.typeB, gemm.convertedA,
                      gemm.convertedB, gemm.typeD, gemm.typeCompute, gemm.typeE, gemm.xf32,
                      scalesOf(gemm.blockScalingA), scalesOf(gemm.blockScalingB), gemm.useBeta,
                      gemm.bias != Along::Nothing, gemm.scaleAlphaVec != Along::Nothing,
                      std::max(gemm.bias, gemm.scaleAlphaVec), gemm.scaleAB, gemm.scaleCD, gemm.activations,
                      features.onlyActivation, features.typeActivation, features.activationGuard, features.sparse,
                      features.transposedMetadata, features.amax, features.pointerArrays, problem.takesUserArguments);
}

bool hasBiasOf(const KernelName& name, const Contract& gemm) {
    const Contract& named = name.problem.gemm;
    if (name.mayNameBiasType && !gemm.features.gradient) {
        return gemm.biasTypes == std::vector{NumberType::Bf16};
    }
    return std::ranges::is_permutation(gemm.biasTypes, named.biasTypes) &&
           gemm.features.gradient == named.features.gradient && gemm.features.biasSource == named.features.biasSource;
}

/// One kernel serves solutions with and without GroupedGemm, and its name lacks _GG. The releases that name
/// WorkGroupMappingXCC in every kernel build two, where they take user arguments.
bool hasGroupingOf(const KernelName& name, const ProblemType& problem) {
    const bool namesXcc = std::ranges::any_of(name.words, [](const auto& word) { return word.starts_with("WGMXCC"); });
    return problem.isGrouped == name.problem.isGrouped ||
           (problem.isGrouped && !(namesXcc && problem.takesUserArguments));
}

bool hasFreeMultiplesOf(const KernelName& name, const Parameters& parameters) {
    return name.freeMultiples.size() != 2 ||
           name.freeMultiples == std::vector{parameters.m.multiple, parameters.n.multiple};
}

/// A name has GSU0 exactly if its kernel cannot split.
bool hasSplitOf(const KernelName& name, int split) {
    if (name.parameters.isAlwaysSplit) {
        return split > 1 || split == -1;
    }
    return name.split ? split == *name.split : split != 0;
}

bool fitsMetadata(const Kernel& kernel, const KernelName& name, const Solution& solution) {
    // The releases that give other kernels a synchronizer too always name the algorithm.
    const std::optional<SplitAlgorithm>& algorithm = solution.parameters.algorithm;
    if (!name.parameters.algorithm && algorithm && algorithm != SplitAlgorithm::SingleKernel &&
        takesSynchronizer(kernel)) {
        return false;
    }
    const auto agrees = [](std::uint32_t stored, std::uint32_t stated) {
        return stored == 0 || stated == 0 || stored == stated;
    };
    return agrees(solution.threads, kernel.metadata->maxWorkgroupSize) &&
           agrees(solution.waveSize, kernel.metadata->wavefrontSize);
}

/// Drops the solutions that are contradicted, provided that some other is confirmed.
template <typename Confirms, typename Contradicts>
void narrow(Solutions& solutions, const Confirms& confirms, const Contradicts& contradicts) {
    if (std::ranges::any_of(solutions, confirms)) {
        std::erase_if(solutions, contradicts);
    }
}

template <typename Confirms>
void narrow(Solutions& solutions, const Confirms& confirms) {
    narrow(solutions, confirms, std::not_fn(confirms));
}

void narrowByKernel(Solutions& solutions, const Kernel& kernel) {
    narrow(solutions, [&](const Solution* each) {
        return (each->parameters.algorithm == SplitAlgorithm::SingleKernel) == takesSynchronizer(kernel);
    });
    if (solutions.size() > 1 && roundsStochastically(kernel)) {
        narrow(solutions, [](const Solution* each) { return each->problem->gemm.features.stochasticRounding; });
    }
    // Old solutions do not store the size of their LDS, and a change to the generator may have moved it.
    const std::uint32_t ldsBytes = kernel.metadata->ldsBytes;
    narrow(
        solutions, [&](const Solution* each) { return each->ldsBytes == ldsBytes; },
        [&](const Solution* each) { return each->ldsBytes != 0 && each->ldsBytes != ldsBytes; });
}

/// An old solution lacks the newer keys, so they decide only among solutions that claim the same sizes.
void narrowByUnknownKeys(Solutions& solutions, const KernelName& name) {
    const auto sizesOf = [](const Parameters& own) {
        return std::tuple(own.m.multiple, own.n.multiple, own.k.multiple, own.readWidths);
    };
    const auto fitsWholly = [&](const Solution* each) { return fitOf(name.words, each->words) == Fit::Whole; };
    if (std::ranges::all_of(solutions, [&](const Solution* each) {
            return sizesOf(each->parameters) == sizesOf(solutions.front()->parameters);
        })) {
        narrow(solutions, fitsWholly);
    }
}

auto divisionOf(const Parameters& parameters) {
    const StreamK streamK = parameters.streamK.value_or(StreamK{.mode = 0});
    return std::tuple(streamK.mode, streamK.atomic, streamK.xccMapping, streamK.keepsTilesWhole, streamK.omitsFixUp,
                      streamK.omitsPartialWrites);
}

/// The first key in which two solutions of one name differ so that no launch suits both. Empty if there is none.
std::string_view conflictOf(const Solution& one, const Solution& other) {
    const Contract& gemm = one.problem->gemm;
    const Contract& otherGemm = other.problem->gemm;
    const std::initializer_list<std::pair<bool, std::string_view>> agreements{
        {namedPartOf(*one.problem) == namedPartOf(*other.problem), "ProblemType"},
        {gemm.bias == otherGemm.bias, "UseBias"},
        {gemm.scaleAlphaVec == otherGemm.scaleAlphaVec, "UseScaleAlphaVec"},
        {gemm.features.gradient == otherGemm.features.gradient, "Gradient"},
        {gemm.features.typeAmax == otherGemm.features.typeAmax, "DataTypeAmaxD"},
        {one.tile() == other.tile(), "the tile"},
        {one.parameters.fusesActivation == other.parameters.fusesActivation, "ActivationFused"},
        {one.parameters.scaleOrder == other.parameters.scaleOrder, "MXScaleFormat"},
        {divisionOf(one.parameters) == divisionOf(other.parameters), "StreamK"}};
    const auto* const found = std::ranges::find(agreements, false, &std::pair<bool, std::string_view>::first);
    return found == agreements.end() ? "" : found->second;
}

auto claimsOf(const Parameters& parameters) {
    const auto of = [](const Extent& extent) { return std::pair(extent.multiple, extent.minimum); };
    const Limits& limits = parameters.limits;
    return std::tuple(of(parameters.m), of(parameters.n), of(parameters.k), parameters.readWidths, limits.m, limits.n,
                      limits.batch, limits.k, parameters.algorithm, parameters.orderings, parameters.calls.single,
                      parameters.calls.grouped);
}

template <typename Value>
void keepIfEqual(std::optional<Value>& shared, const std::optional<Value>& other) {
    shared = shared == other ? shared : std::nullopt;
}

void keepSizesOfBoth(Parameters& shared, const Parameters& other) {
    for (Extent Parameters::* const extent : {&Parameters::m, &Parameters::n, &Parameters::k}) {
        (shared.*extent).multiple = std::lcm((shared.*extent).multiple, (other.*extent).multiple);
        (shared.*extent).minimum = std::max((shared.*extent).minimum, (other.*extent).minimum);
        if ((shared.*extent).multiple > maxExtent) {
            throw NotExecutable(fmt::format("the solutions that fit it share no size multiple up to {}", maxExtent));
        }
    }
    for (const auto size : {&Limits::m, &Limits::n, &Limits::batch, &Limits::k}) {
        shared.limits.*size = std::min(shared.limits.*size, other.limits.*size);
    }
    for (const auto span : {&Limits::spanA, &Limits::spanB, &Limits::spanOutputs}) {
        shared.limits.*span = std::min(shared.limits.*span, other.limits.*span);
    }
    for (const std::size_t side : {0, 1}) {
        std::optional<std::uint32_t>& width = shared.readWidths.at(side);
        width = width && other.readWidths.at(side) ? std::max(width, other.readWidths.at(side)) : std::nullopt;
    }
    if (other.mostTiles) {
        shared.mostTiles = std::min(shared.mostTiles.value_or(UINT64_MAX), *other.mostTiles);
    }
}

void keepClaimsOfBoth(Parameters& shared, const Parameters& other) {
    keepSizesOfBoth(shared, other);
    keepIfEqual(shared.algorithm, other.algorithm);
    keepIfEqual(shared.host.argumentVersion, other.host.argumentVersion);
    keepIfEqual(shared.host.universalArguments, other.host.universalArguments);
    shared.host.takesUsersSplit &= other.host.takesUsersSplit;
    shared.host.takesUsersMapping &= other.host.takesUsersMapping;
    shared.staggers &= other.staggers;
    shared.unmodelled = shared.unmodelled.empty() ? other.unmodelled : shared.unmodelled;
}

bool takesEverySizeOf(const Parameters& one, const Parameters& other) {
    return other.m.multiple % one.m.multiple == 0 && other.n.multiple % one.n.multiple == 0 &&
           other.k.multiple % one.k.multiple == 0;
}

/// Solutions that share a kernel: each way of launching it is one that ships.
Parameters parametersOfOneKernel(const Solutions& solutions) {
    Parameters all = solutions.front()->parameters;
    std::set<Ordering> orderings;
    for (const Solution* solution : solutions) {
        const Parameters& own = solution->parameters;
        keepClaimsOfBoth(all, own);
        orderings.insert(own.orderings.begin(), own.orderings.end());
        all.calls.single |= own.calls.single;
        all.calls.grouped |= own.calls.grouped;
    }
    all.orderings.assign(orderings.begin(), orderings.end());
    // Those of a hand-written kernel may claim different multiples, and then the host calls it with each.
    for (const Solution* solution : solutions) {
        if (const Parameters& own = solution->parameters; takesEverySizeOf(own, all)) {
            std::tie(all.m.multiple, all.n.multiple, all.k.multiple) =
                std::tie(own.m.multiple, own.n.multiple, own.k.multiple);
        }
    }
    return all;
}

} // namespace

Solutions solutionsFitting(const Kernel& kernel, const KernelName& name, const Logic& logic) {
    const Parameters& named = name.parameters;
    Solutions solutions =
        logic.withTile(kernel.target, {named.m.tile, named.n.tile, named.k.tile}, [&](const ProblemType& problem) {
            return !problem.showsUnmodelled && namedPartOf(problem) == namedPartOf(name.problem) &&
                   hasBiasOf(name, problem.gemm) && hasGroupingOf(name, problem);
        });
    const auto isHandWrittenTwin = [&](const Solution* each) { return each->handWrittenKernel == kernel.name; };
    if (std::ranges::any_of(solutions, isHandWrittenTwin)) {
        narrow(solutions, isHandWrittenTwin);
        return solutions;
    }
    std::erase_if(solutions, [&](const Solution* each) {
        const bool namesInstruction = name.matrixInstruction[0] != 0 || !name.words.empty();
        return !each->handWrittenKernel.empty() ||
               (namesInstruction && each->matrixInstruction != name.matrixInstruction) ||
               !hasFreeMultiplesOf(name, each->parameters) || !hasSplitOf(name, each->split) ||
               !fitsMetadata(kernel, name, *each) || fitOf(name.words, each->words) == Fit::None;
    });

    narrowByKernel(solutions, kernel);
    narrowByUnknownKeys(solutions, name);
    return solutions;
}

SharedClaims claimsSharedBy(const Solutions& solutions) {
    const Solution& first = *solutions.front();
    SharedClaims shared{.problem = *first.problem};
    std::map<std::uint64_t, Solutions> byKernel;
    for (const Solution* solution : solutions) {
        if (const std::string_view key = conflictOf(first, *solution); !key.empty()) {
            throw NotExecutable(fmt::format("the solutions at {} and {} both fit it, but differ in {}", first.origin,
                                            solution->origin, key));
        }
        if (shared.problem.unmodelled.empty()) {
            shared.problem.unmodelled = solution->problem->unmodelled;
        }
        shared.problem.gemm.features.stochasticRounding &= solution->problem->gemm.features.stochasticRounding;
        byKernel[solution->handWrittenKernel.empty() ? solution->words.kernelDigest : 0].push_back(solution);
    }
    shared.kernels = byKernel.size();
    Parameters& all = shared.parameters = parametersOfOneKernel(byKernel.begin()->second);
    for (const auto& [digest, ofKernel] : byKernel) {
        const Parameters own = parametersOfOneKernel(ofKernel);
        shared.isComplete &= claimsOf(own) == claimsOf(all);
        keepClaimsOfBoth(all, own);
        std::erase_if(all.orderings,
                      [&](const Ordering& each) { return !std::ranges::binary_search(own.orderings, each); });
        all.calls.single &= own.calls.single;
        all.calls.grouped &= own.calls.grouped;
    }
    all.calls.single |= !all.calls.grouped;
    all.host.isShipped = !all.orderings.empty();
    return shared;
}

const toolchain::Argument* argumentNamed(const Kernel& kernel, std::string_view name) {
    const auto found = std::ranges::find(kernel.metadata->arguments, name, &toolchain::Argument::name);
    return found == kernel.metadata->arguments.end() ? nullptr : &*found;
}

bool takesSynchronizer(const Kernel& kernel) {
    return argumentNamed(kernel, "Synchronizer") != nullptr;
}

bool roundsStochastically(const Kernel& kernel) {
    return std::ranges::any_of(kernel.listing, [](const auto& each) { return each.text.starts_with("v_cvt_sr_"); });
}

} // namespace kernelpin::gemm
