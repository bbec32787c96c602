#include "harness/gemm/plan/planner.hpp"

#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/plan/hosts_calls.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>

namespace kernelpin::gemm {
namespace {

/// `turn` varies a middling rest from launch to launch.
std::uint32_t lengthOf(const Span& span, const Extent& extent, std::uint32_t turn) {
    constexpr std::uint32_t scatter = 7;
    std::uint32_t rest = 0;
    switch (span.rest) {
    case Rest::None: break;
    case Rest::Least: rest = 1; break;
    case Rest::Some: rest = extent.tile / 8 + 1 + turn * scatter % (extent.tile * 3 / 4 + 1); break;
    case Rest::Most: rest = extent.tile > extent.multiple ? extent.tile - extent.multiple : 1; break;
    }
    return fitted(span.whole * extent.tile + rest, extent);
}

} // namespace

std::uint32_t fitted(std::uint32_t size, const Extent& extent) {
    const std::uint64_t least = std::max(size, extent.minimum);
    return size == 0 ? 0 : (least + extent.multiple - 1) / extent.multiple * extent.multiple;
}

Planner::Planner(const Contract& contract) : contract_(contract), n_(contract.n) {
    // BAddrInterleave needs pairs of whole tiles along N.
    n_.multiple = contract.interleaveB != 0 ? std::lcm(n_.multiple, 2 * n_.tile) : n_.multiple;
}

void Planner::splitFromNowOn(std::string prefix) {
    splits_ = true;
    prefix_ = std::move(prefix);
}

Size Planner::sizeOf(const Shape& shape) const {
    const auto turn = static_cast<std::uint32_t>(launches_.size());
    return {.m = lengthOf(shape.m, contract_.m, turn),
            .n = lengthOf(shape.n, n_, turn + 1),
            .batch = contract_.batched ? shape.batch : 1,
            .k = lengthOf(shape.k, contract_.k, turn)};
}

bool Planner::vectorsRunAlongN() const {
    const bool always = contract_.bias == Along::N || contract_.scaleAlphaVec == Along::N;
    return contract_.choosesVectorDimension() ? vectorsAlongN_.value_or(launches_.size() / 2 % 2 == 1) : always;
}

void Planner::add(const Shape& shape, Launch launch) {
    launch.size = sizeOf(shape);
    add(std::move(launch));
}

void Planner::add(Launch launch) {
    if (fit(launch)) {
        launches_.push_back(std::move(launch));
    }
}

void Planner::addGroup(Launch first, std::vector<Launch> later) {
    const std::string name = first.name;
    if (!fit(first)) {
        return;
    }
    std::uint64_t workspace = workspaceBytes(contract_, first);
    for (Launch& member : later) {
        const auto index = static_cast<std::uint32_t>(first.laterMembers.size() + 1);
        member.name = fmt::format("{}-{}", name, index);
        member.ordering = first.ordering;
        member.member = {index, workspace};
        if (contract_.hasConversionKernel()) { // The first GEMM names it for all.
            member.biasType = first.biasType;
            member.keepsBiasType = true;
        }
        if (workgroupsOfMember(contract_, member) == 0 || fit(member)) {
            member.ordering = first.ordering;
            workspace += workspaceBytes(contract_, member);
            first.laterMembers.push_back(std::move(member));
        }
    }
    launches_.push_back(std::move(first));
}

bool Planner::fit(Launch& launch) const {
    const Limits& limits = contract_.limits;
    const auto within = [](std::uint32_t length, const Extent& extent, std::uint32_t most) {
        return std::min(fitted(length, extent), most / extent.multiple * extent.multiple);
    };
    Size& size = launch.size;
    size = {within(size.m, contract_.m, limits.m), within(size.n, n_, limits.n), std::min(size.batch, limits.batch),
            within(size.k, contract_.k, limits.k)};
    vary(launch);
    const bool lacksSum = size.k == 0 && launch.values == Values::Special && launch.beta == Beta::ZeroNoC &&
                          launch.special.kind != Special::Kind::Bias;
    if (contract_.split && launch.ordering.split > 1 && size.k < contract_.split->leastDepth * launch.ordering.split) {
        if (size.k == 0 || launch.values == Values::Special) {
            return false;
        }
        // Whole trips are added, so that the tail stays as it is.
        const std::uint32_t step = std::lcm(contract_.k.tile, contract_.k.multiple);
        size.k += Extent{.tile = step}.tilesOver(contract_.split->leastDepth * launch.ordering.split - size.k) * step;
    }
    if (size.m == 0 || size.n == 0 || lacksSum || !fitFeatures(contract_, launch) ||
        (contract_.allowances.onlyHostsSplits && launch.ordering.split > 1 && !fitTensileLitesSplit(launch))) {
        return false;
    }
    if (contract_.streamK && launch.ordering.split > 1) {
        // The host slices only a deep sum. Whole trips are added, so that the tail stays as it is.
        const std::uint32_t lacking =
            launch.ordering.split - std::min(launch.ordering.split, contract_.k.tilesOver(size.k));
        size.k += lacking * std::lcm(contract_.k.tile, contract_.k.multiple);
        launch.streamKGrid = tilesOf(contract_, size).count() * launch.ordering.split;
    }
    return brokenClaims(contract_, launch, place(contract_, launch, {})).empty();
}

void Planner::addForEachVectorDimension(const Shape& shape, const Launch& launch) {
    vectorsAlongN_ = false;
    add(shape, launch);
    if (contract_.choosesVectorDimension()) {
        Launch alongN = launch;
        alongN.name += "-along-n";
        vectorsAlongN_ = true;
        add(shape, std::move(alongN));
    }
    vectorsAlongN_.reset();
}

void Planner::addAsItIs(Launch launch) {
    const Size asked = launch.size;
    vary(launch);
    if (fitFeatures(contract_, launch) && launch.size == asked &&
        (!contract_.allowances.onlyHostsSplits || launch.ordering.split == 1 || fitTensileLitesSplit(launch))) {
        launches_.push_back(std::move(launch));
    }
}

void Planner::vary(Launch& launch) const {
    const std::size_t turn = launches_.size();
    launch.name = prefix_ + launch.name;
    launch.firmwarePreloads = turn % 2 == 0;
    if (!contract_.biasTypes.empty() && !launch.keepsBiasType) {
        launch.biasType = contract_.biasTypes[turn % contract_.biasTypes.size()];
    }
    launch.nullBias |= contract_.addsBias() && std::ranges::count(contract_.biasTypes, launch.biasType) == 0;
    launch.vectorsAlongN = vectorsRunAlongN();
    const bool holdsNan = !formatOf(contract_.typeD).isInteger();
    if (!contract_.useBeta || (launch.beta == Beta::Zero && !holdsNan)) {
        launch.beta = Beta::ZeroNoC;
    }
    if (contract_.allowances.emptyStreamKNeedsZeroAlpha && contract_.streamK && launch.size.k == 0) {
        launch.alpha = Alpha::Zero; // Only this makes it skip a tile's one empty iteration.
    }
    launch.nullScale = contract_.promises.unusualArguments ? launch.nullScale : NullScale::Neither;
    launch.flatGrid = launch.flatGrid && contract_.takesFlatGrid;
    divideDepth(launch);
    if (contract_.host) {
        launch.ordering = passableOrdering(contract_, launch.ordering, turn);
    }
    launch.passing = passing_.value_or(passingOf(contract_, launch, turn));
    if (launch.passing == Passing::UserArguments) {
        // The user's struct has no stride for the bias, and no factorDim.
        launch.sharedBias = true;
        launch.vectorsAlongN &= !contract_.choosesVectorDimension();
    }
    launch.ordering = launched(contract_, launch.ordering, defaultComputeUnits);
}

/// The periods differ, so that the values meet in many combinations.
void Planner::divideDepth(Launch& launch) const {
    using enum emulator::Interleaving;
    constexpr std::array<std::uint32_t, 5> factors{2, 3, 2, 3, 2};
    constexpr std::array<std::uint32_t, 5> grids{3, 2, 1, 5, 4};
    constexpr std::array interleavings{InOrder, Reversed, Alternating};
    const std::size_t turn = launches_.size();
    if (splits_ && launch.ordering.split == 1) {
        launch.ordering.split = factors[turn % factors.size()];
        launch.ordering.splitCoalesced = turn % 2 == 1;
        launch.ordering.splitRoundRobin = turn / 2 % 2 == 1;
    }
    if (contract_.streamK && launch.streamKGrid == 0) {
        launch.streamKGrid = grids[turn % grids.size()];
        launch.fullTiles = turn % 2;
    }
    if (contract_.streamK || launch.ordering.split > 1) {
        launch.interleaving = interleavings[turn % interleavings.size()];
    }
}

/// Narrows a split launch to what TensileLite's own can do, and says whether anything is left of it.
bool Planner::fitTensileLitesSplit(Launch& launch) const {
    if (launch.spacing != Spacing::Dense && launch.spacing != Spacing::Padded) {
        return false; // It steps over the other slices' trips with a 32-bit stride.
    }
    if (contract_.splitsBy(SplitAlgorithm::SingleKernel)) {
        launch.leading = {};
        launch.spacing = Spacing::Dense; // The workspace's strides are the only ones for C and D.
        launch.batching.c = launch.batching.outputs = Batching::Apart;
    } else if (contract_.splitsBy(SplitAlgorithm::SingleBuffer)) {
        launch.nullBias = launch.nullScales = true; // These are for its HIP kernels to apply.
        using enum Special::Kind;
        const Special::Kind kind = launch.special.kind;
        return launch.activation == Activation::None && kind != Bias && kind != ScaleAlphaVec && kind != ScaleVector;
    }
    return true;
}

} // namespace kernelpin::gemm
