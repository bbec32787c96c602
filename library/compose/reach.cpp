#include "library/compose/reach.hpp"

#include "generator/solution/convention.hpp"
#include "generator/target/target.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::library {
namespace {

using solution::bufferReach;
using solution::largestArgument;
using solution::Limits;
using enum Test;

constexpr std::array sizeTests{MLessThan, NLessThan, BatchLessThan, KLessThan};

bool hasGridOfTiles(const SizeMapping& mapping) {
    return mapping.streamK == 0 || mapping.streamKAtomic != 0;
}

std::int64_t mostWorkgroupsOf(const SizeMapping& mapping) {
    return solution::mostWorkgroups(std::max(mapping.workGroup[0], 1), hasGridOfTiles(mapping));
}

/// No axis alone may take more workgroups than a grid has. On gfx12 the older runtime launches a grid of three
/// dimensions, and the workgroup ids along y and z have 16 bits.
std::array<std::int64_t, 4> launchableSizes(const Solution& solution, const Limits& limits) {
    std::array sizes = limits.sizes;
    constexpr std::int64_t ids = 1 << 16;
    const SizeMapping& mapping = solution.mapping;
    const int slices = mapping.slices();
    const std::array steps{mapping.macroTile[0], mapping.macroTile[1], 1};
    for (const Limits::Axis axis : {Limits::M, Limits::N, Limits::Batch}) {
        sizes.at(axis) = std::min(sizes.at(axis), limits.workgroups / slices * steps.at(axis));
    }
    const target::Target* target = target::findTarget(solution.hardware.target);
    if (target != nullptr && target->family == target::Family::Gfx12 && hasGridOfTiles(mapping) &&
        !solution::conventionOf(solution.runtime).flatGrid) {
        sizes[Limits::N] = std::min(sizes[Limits::N], ids / slices * mapping.macroTile[1]);
        sizes[Limits::Batch] = std::min(sizes[Limits::Batch], ids);
    }
    return sizes;
}

/// The runtime tests (leading dimension x lines + extra) x element bytes against 4 GiB. So a smaller span is written
/// as more lines, and what remains as extra elements.
struct SpanOperands {
    SpanOperands(std::int64_t span, std::int64_t tileLines, int bytes)
        : lines(tileLines * (bufferReach / span)), extra(bufferReach % span / bytes) {}

    std::int64_t lines;
    std::int64_t extra;
};

/// Without the limits, a library records only that tiles are interleaved. The lanes that load a line bound how many.
int undeclaredInterleave(const Solution& solution) {
    const bool interleaves =
        std::ranges::count(solution.predicates, Free1SizeDivByValueLowbitGT1, &Predicate::test) > 0;
    return interleaves ? std::max(solution.mapping.depthU / std::max(solution.mapping.grvwB, 1), 1) : 1;
}

/// Counts are doubles, which cannot overflow, and are exact as far as any limit.
double stepsOver(std::int64_t length, int step) {
    const std::int64_t steps = length == 0 ? 0 : (length - 1) / std::max(step, 1) + 1;
    return static_cast<double>(steps);
}

void checkBatchStrides(const Query& query, std::vector<std::string>& demands) {
    const Size& size = query.size;
    const std::array lines{query.problem.transA ? size.m : size.k, query.problem.transB ? size.k : size.n, size.n,
                           size.n};
    for (std::size_t tensor = 0; tensor < lines.size() && size.batch > 1; ++tensor) {
        if (1.0 * query.leadingDimensions()[tensor] * lines[tensor] > largestArgument) {
            demands.push_back(fmt::format("the batch stride of {} to fit 32 bits", "ABCD"[tensor]));
        }
    }
}

} // namespace

Limits undeclaredLimits(const SizeMapping& mapping) {
    constexpr std::int64_t half = bufferReach / 2;
    const std::int64_t band = std::max<std::int64_t>(std::abs(std::int64_t{mapping.workGroupMapping}), 1);
    return {.sizes = {half - 1, half - 1, half - 1, half - 1},
            .workgroups = std::min(mostWorkgroupsOf(mapping), largestArgument / band),
            .iterations = half - 1,
            .tileSpans = {half, half, half}};
}

std::vector<Predicate> limitPredicates(const Solution& solution, const Limits& limits, int interleave) {
    const SizeMapping& mapping = solution.mapping;
    const ProblemRecord& problem = solution.problem;
    const std::int64_t columns = std::int64_t{mapping.macroTile[1]} * interleave;
    const SpanOperands a(limits.tileSpans[Limits::A], problem.transA ? mapping.macroTile[0] : mapping.depthU,
                         bytesOf(problem.aType));
    const SpanOperands b(limits.tileSpans[Limits::B], problem.transB ? mapping.depthU : columns,
                         bytesOf(problem.bType));
    const SpanOperands output(limits.tileSpans[Limits::Outputs], columns, bytesOf(problem.dType));
    // The runtime has no test of E, so that of D stands in for it.
    const int widening = problem.useE ? std::max(bytesOf(problem.eType) / bytesOf(problem.dType), 1) : 1;

    // As in TensileLite, a load that runs along M or N counts its width too.
    std::vector<Predicate> predicates{{BufferLoadOffsetLimitCheck,
                                       {a.lines, b.lines, a.extra + (problem.transA ? 0 : mapping.grvwA),
                                        b.extra + (problem.transB ? mapping.grvwB : 0)}},
                                      {BufferLoadOffsetLimitCheckBeta, {output.lines}},
                                      {BufferStoreOffsetLimitCheck, {output.lines * widening}}};
    const std::array sizes = launchableSizes(solution, limits);
    for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
        predicates.push_back({sizeTests.at(axis), {sizes.at(axis) + 1}});
    }
    return predicates;
}

bool lacksLimits(const Solution& solution) {
    return std::ranges::count(solution.predicates, KLessThan, &Predicate::test) == 0;
}

std::vector<std::string> unmetLimits(const Solution& solution, const Query& query) {
    const SizeMapping& mapping = solution.mapping;
    const bool isUndeclared = lacksLimits(solution);
    const Limits limits = isUndeclared ? undeclaredLimits(mapping)
                                       : Limits{.workgroups = mostWorkgroupsOf(mapping), .iterations = largestArgument};
    std::vector<std::string> demands;
    if (isUndeclared) {
        for (const Predicate& predicate : limitPredicates(solution, limits, undeclaredInterleave(solution))) {
            if (!predicate.holdsFor(query)) {
                demands.push_back(predicate.demand() + ", as its kernel declares no limits");
            }
        }
    }

    // The runtime has no predicate for a product of sizes.
    const Size& size = query.size;
    const double tiles = stepsOver(size.m, mapping.macroTile[0]) * stepsOver(size.n, mapping.macroTile[1]) * size.batch;
    if (tiles * mapping.slices() > limits.workgroups) {
        demands.push_back(
            fmt::format("at most {} {}", limits.workgroups, mapping.streamK != 0 ? "tiles" : "workgroups"));
    }
    // A kernel without limits counts on past the last tile, by one for each workgroup.
    const double counted = tiles + (isUndeclared ? query.hardware.computeUnits : 0);
    if (mapping.streamK != 0 && counted * std::max(stepsOver(size.k, mapping.depthU), 1.0) > *limits.iterations) {
        demands.push_back(fmt::format("at most {} iterations of Stream-K", *limits.iterations));
    }
    checkBatchStrides(query, demands);
    return demands;
}

} // namespace kernelpin::library
