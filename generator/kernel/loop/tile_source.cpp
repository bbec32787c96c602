#include "generator/kernel/loop/tile_source.hpp"

#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/tensor_window.hpp"
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/swizzle.hpp"

namespace kernelpin::kernel {
namespace {

using enum Argument;
using config::MxScaleFormat;

TensorArguments argumentsOf(const InputTile& tile) {
    if (tile.holdsIndex) {
        return {SparseIndex, LeadingSparseIndex, BatchStrideSparseIndex};
    }
    if (tile.side == Side::A) {
        return tile.holdsScales ? TensorArguments{BlockScalesA, LeadingBlockScalesA, BatchStrideBlockScalesA}
                                : TensorArguments{A, LeadingA, BatchStrideA};
    }
    return tile.holdsScales ? TensorArguments{BlockScalesB, LeadingBlockScalesB, BatchStrideBlockScalesB}
                            : TensorArguments{B, LeadingB, BatchStrideB};
}

/// Of a count that is known to be whole groups.
Reg countWhole(Builder& b, solution::Grain grain, Reg count) {
    const Reg groups = grain.elements > 1 ? divideByConstant(b, count, grain.elements) : count;
    return timesConstant(b, groups, grain.units);
}

/// The stride argument describes the scales before they are swizzled.
Reg scaleLineBytes(const LoopContext& context, const InputTile& tile) {
    Builder& b = context.b;
    switch (context.solution.parameters.mxScaleFormat) {
    case MxScaleFormat::HostPreSwizzle:
        return timesPowerOfTwo(b, context.entry.word(argumentsOf(tile).leading), solution::swizzlePatchRows);
    case MxScaleFormat::InMemorySwizzle:
        return tile.kContiguous ? countWhole(b, tile.depthGrain, context.entry.word(K))
                                : countWhole(b, tile.rowGrain, context.entry.word(tile.side == Side::A ? M : N));
    default: return context.entry.word(argumentsOf(tile).leading);
    }
}

void locateBytes(const LoopContext& context, const InputTile& tile, TileSource& source) {
    Builder& b = context.b;
    const TensorArguments tensor = argumentsOf(tile);
    const solution::Grain packing =
        tile.holdsScales ? solution::Grain{} : solution::packingOf(context.solution.input(tile.side).type);
    source.leadingBytes =
        tile.holdsScales ? scaleLineBytes(context, tile) : countWhole(b, packing, context.entry.word(tensor.leading));
    const Reg first = countWhole(b, tile.rowGrain, context.outputTile.along(tile.side).first);
    if (tile.kContiguous) {
        const Reg distance = multiplyWide(b, first, source.leadingBytes);
        offsetPointer(b, source.origin, context.entry, tensor.pointer, distance[0], distance[1]);
    } else {
        offsetPointer(b, source.origin, context.entry, tensor.pointer, first, 0);
    }
    if (context.outputTile.batch) {
        const Reg distance =
            multiplyWide(b, *context.outputTile.batch, countWhole(b, packing, context.entry.word(tensor.batchStride)));
        addWide(b, source.origin, distance[0], distance[1]);
    }
}

void locateElements(const LoopContext& context, const InputTile& tile, TileSource& source) {
    Builder& b = context.b;
    const TensorArguments tensor = argumentsOf(tile);
    const TileSpan& span = context.outputTile.along(tile.side);
    const std::optional<Reg> first = span.first;
    // The strides count whole elements, even where the loader counts parts of them.
    const int bytes = (tile.holdsIndex ? tile : context.solution.input(tile.side)).globalBytes();
    addressElement(b, source.origin, context.entry, context.outputTile, tensor, bytes,
                   tile.kContiguous ? std::nullopt : first, tile.kContiguous ? first : std::nullopt);
    source.leadingBytes = timesPowerOfTwo(b, context.entry.word(tensor.leading), bytes);
    if (span.stride) {
        source.leadingBytes = b.scalar(Op::SMulI32, {source.leadingBytes, *span.stride});
    }
}

/// The leading dimension that the host passes is that of the input before it was swizzled.
void locateBands(const LoopContext& context, const InputTile& tile, TileSource& source) {
    Builder& b = context.b;
    addressElement(b, source.origin, context.entry, context.outputTile, argumentsOf(tile), tile.globalBytes(),
                   b.scalar(Op::SMovB32, {0}), std::nullopt);
    source.leadingBytes = countIn(b, {swizzlePadding(tile), solution::swizzleRowBytes * solution::swizzleBandRows},
                                  context.entry.word(K));
    const Reg band = countWhole(b, tile.rowGrain, context.outputTile.along(tile.side).first);
    const Reg distance = multiplyWide(b, band, source.leadingBytes);
    addWide(b, source.origin, distance[0], distance[1]);
}

} // namespace

Reg countIn(Builder& b, solution::Grain grain, Reg count) {
    return countWhole(b, grain, grain.elements > 1 ? b.scalar(Op::SAddU32, {count, grain.elements - 1}) : count);
}

TileSource locateTile(const LoopContext& context, const InputTile& tile) {
    Builder& b = context.b;
    constexpr std::array comments{"Global addresses of A", "Global addresses of B", "Global addresses of A's scales",
                                  "Global addresses of B's scales"};
    b.comment(tile.holdsIndex ? "Global addresses of the index"
                              : comments.at(static_cast<int>(tile.side) + (tile.holdsScales ? 2 : 0)));
    TileSource source{b.sgpr(2)};
    if (tile.holdsScales || context.solution.input(tile.side).isPacked()) {
        locateBytes(context, tile, source);
    } else if (tile.isSwizzled) {
        locateBands(context, tile, source);
    } else {
        locateElements(context, tile, source);
    }
    const int depth = tile.depthGrain.of(context.solution.depth());
    if (tile.kContiguous) {
        source.tripBytes = depth * tile.globalBytes() * (tile.isSwizzled ? solution::swizzleBandRows : 1);
    } else {
        source.tripBytes = depth == 1 ? source.leadingBytes : b.scalar(Op::SMulI32, {source.leadingBytes, depth});
    }
    source.rows = countIn(b, tile.rowGrain, context.outputTile.along(tile.side).rows);
    return source;
}

} // namespace kernelpin::kernel
