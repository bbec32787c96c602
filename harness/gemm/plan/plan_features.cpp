// What amax, gradients, sparsity and pointer arrays add to a plan, and the calls that no host makes with them.
#include "harness/gemm/data/feature_operands.hpp"
#include "harness/gemm/plan/planner.hpp"
#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using enum Rest;

Launch probe(std::string name, Special::Kind kind, const Size& size, std::uint64_t part = 0) {
    return {.name = std::move(name),
            .size = size,
            .beta = Beta::ZeroNoC,
            .values = Values::Special,
            .special = {.kind = kind, .part = static_cast<int>(part)}};
}

/// Amax shows one element of a launch, so the largest result moves about: through the lanes, waves and stores of whole
/// and ragged tiles, and to the last of more workgroups than a wave has lanes.
void addPeaks(Planner& planner) {
    constexpr std::uint32_t elementBudget = 1U << 19;
    constexpr std::uint32_t fewest = 16;
    const Contract& contract = planner.contract();
    // Each element of a thread has an instruction of its own in each of four epilogues. Each gets four tries.
    const std::uint32_t elements = contract.m.tile * contract.n.tile;
    const std::uint32_t placesInTile =
        std::max(std::min(fewest * elements / contract.workgroupSize, elementBudget / elements), fewest);
    const auto add = [&](std::string name, const Size& size, std::uint64_t place, bool readsC) {
        Launch launch = probe(std::move(name), Special::Kind::Peak, size, place);
        launch.beta = readsC ? Beta::General : Beta::ZeroNoC;
        planner.add(std::move(launch));
    };
    const auto elementsOf = [](const Size& size) { return std::uint64_t{size.m} * size.n; };
    Random random;
    for (std::uint32_t index = 0; index < placesInTile; ++index) {
        const Span edge = index % 2 == 0 ? Span{1} : Span{0, Most};
        const Size size = planner.sizeOf({edge, edge, {0, Least}});
        add(fmt::format("peak-{}", index), size, random() % elementsOf(size), index / 2 % 2 == 1);
    }
    const Size few = planner.sizeOf({{2, Least}, {1, Least}, {0, Least}});
    for (std::uint32_t tile = 0; tile < 6; ++tile) {
        const std::uint64_t column = std::uint64_t{tile / 3} * contract.n.tile;
        add(fmt::format("peak-tile-{}", tile), few, column * few.m + std::uint64_t{tile % 3} * contract.m.tile, false);
    }
    const Size many = planner.sizeOf({{33, Least}, {1, Least}, {0, Least}});
    add("peak-last-tile", many, elementsOf(many) - 1, false);
    // The last lane's value passes through every step of a reduction across the lanes.
    const Size ofWave = planner.sizeOf({{63, Least}, {0, Least}, {0, Least}});
    add("peak-last-lane", ofWave, elementsOf(ofWave) - 1, false);
}

void addSlopes(Planner& planner) {
    Size size = planner.sizeOf({{1, Most}, {0, Least}, {0, Least}});
    size.n = Extent{.tile = size.m}.tilesOver(slopeInputs(planner.contract()).size());
    for (const Activation slope : slopesOf(planner.contract())) {
        Launch sweep = probe(fmt::format("{}-sweep", nameOf(slope)), Special::Kind::Slopes, size);
        sweep.activation = slope;
        planner.add(std::move(sweep));
        if (slope != Activation::DGelu) {
            planner.add({{1}, {1}, {0, Some}}, {.name = std::string(nameOf(slope)), .activation = slope});
        }
    }
}

/// Each type has a store of its own, for whole tiles, ragged ones, and the short cut of alpha 1 and beta 0. Only one
/// row or column of tiles may make it.
void addBiasGradients(Planner& planner) {
    for (const NumberType type : planner.contract().biasTypes) {
        for (const Rest rest : {None, Some}) {
            planner.add({{2, rest}, {2, rest}, {1, rest}},
                        {.name = fmt::format("bias-gradient-{}{}", formatOf(type).name, rest == None ? "" : "-ragged"),
                         .biasType = type,
                         .keepsBiasType = true});
        }
        planner.add({{2}, {2}, {2}}, {.name = fmt::format("bias-gradient-{}-alpha-1", formatOf(type).name),
                                      .alpha = Alpha::One,
                                      .beta = Beta::ZeroNoC,
                                      .biasType = type,
                                      .keepsBiasType = true,
                                      .nullScales = true});
    }
}

/// A short cut for 0 or 1 must look at both parts. Whole and ragged tiles may each have their own.
void addImaginaryScalars(Planner& planner) {
    for (const Rest rest : {None, Some}) {
        const Shape shape{{1, rest}, {1}, {1, rest}};
        const std::string edge = rest == None ? "" : "-ragged";
        planner.add(shape, {.name = "imaginary-scalars" + edge, .values = Values::ImaginaryScalars});
        planner.add(shape, {.name = "real-parts-1" + edge,
                            .alpha = Alpha::One,
                            .beta = Beta::One,
                            .values = Values::ImaginaryScalars});
        planner.add(shape, {.name = "real-part-1-beta-0" + edge,
                            .alpha = Alpha::One,
                            .beta = Beta::Zero,
                            .values = Values::ImaginaryScalars});
    }
}

/// The sums of A or B have no batch index, and are wanted even where alpha is 0.
bool fitOperandSums(const Contract& contract, Launch& launch, Side side) {
    if (launch.ordering.split > 1) {
        launch.size.batch = 1; // The slices' sums go to the workspace even if there is no bias.
    }
    // A line of such values overflows or not by the order of its sum.
    const bool mayOverflow = launch.values == Values::Special && Input(contract, side).stored.greatestExponent() >=
                                                                     formatOf(contract.typeCompute).greatestExponent();
    launch.nullBias = launch.nullBias || launch.size.batch > 1 || mayOverflow;
    launch.alpha = launch.alpha == Alpha::Zero ? Alpha::ZeroWithAB : launch.alpha;
    // With a null bias the host would pass these arguments to the conversion kernel of a problem that has no bias.
    if (launch.ordering.split > 1 && contract.hasConversionKernel()) {
        launch.nullBias = false;
        return !mayOverflow;
    }
    return true;
}

} // namespace

bool hasRoomForTerms(const Contract& contract, const Size& size) {
    return 1.0 * size.m * size.n * size.batch * formatOf(contract.typeCompute).bytes <= largestWorkspace;
}

bool fitFeatures(const Contract& contract, Launch& launch) {
    using enum emulator::Interleaving;
    const Features& features = contract.features;
    if (const std::vector<Activation> slopes = slopesOf(contract); slopes.empty()) {
        launch.activation = features.onlyActivation.value_or(launch.activation);
    } else if (!isSlope(launch.activation)) {
        launch.activation = slopes.front(); // Where it is 0, drelu would hide a wrong sum.
    }
    if (const auto side = contract.summedOperand(); side && !fitOperandSums(contract, launch, *side)) {
        return false;
    }
    if (features.gradient && features.biasSource == BiasSource::D) {
        launch.nullBias = launch.nullBias || !hasRoomForTerms(contract, launch.size);
        if (launch.onlyReduces && launch.nullBias) {
            return false;
        }
    }
    if (features.sparse) {
        // Batches that overlap would have to agree on what they keep.
        Batching& batching = features.sparse == Side::A ? launch.batching.a : launch.batching.b;
        batching = batching == Batching::Sliding ? Batching::Apart : batching;
    }
    for (const auto& [side, batching] : {std::pair(Side::A, &launch.batching.a), {Side::B, &launch.batching.b}}) {
        *batching = features.isSwizzled(side) && *batching == Batching::Sliding ? Batching::Apart : *batching;
    }
    if (features.amax && launch.ordering.split == 1 && !contract.streamK) {
        // Whichever workgroup ends last gathers the others' maxima.
        constexpr std::array interleavings{InOrder, Reversed, Alternating};
        launch.interleaving = interleavings[support::hash64(launch.name) % interleavings.size()];
    }
    // AmaxDCheck refuses a split that the user asks for.
    return !features.amax || launch.ordering.split == 1 || !contract.split->runsUnsplit;
}

void addFeatureLaunches(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.scaleCD && contract.useBeta && !contract.promises.specialValues) {
        planner.add({{0, Some}, {0, Some}, {0, Some}},
                    {.name = "negative-scale-c", .beta = Beta::Zero, .values = Values::NegativeScaleC});
    }
    if (contract.isComplex()) {
        addImaginaryScalars(planner);
    }
    if (contract.features.amax) {
        addPeaks(planner);
    }
    if (contract.readsE()) {
        addSlopes(planner);
    }
    if (contract.summedOperand()) {
        addBiasGradients(planner);
    }
}

} // namespace kernelpin::gemm
