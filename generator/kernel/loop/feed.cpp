#include "generator/kernel/loop/feed.hpp"

#include "generator/kernel/loop/direct_loader.hpp"
#include "generator/kernel/loop/half_patch_loader.hpp"
#include "generator/kernel/loop/lds_reader.hpp"
#include "generator/kernel/loop/narrow_reader.hpp"
#include "generator/kernel/loop/register_feed.hpp"
#include "generator/kernel/loop/scale_reader.hpp"
#include "generator/kernel/loop/staged_loader.hpp"
#include "generator/kernel/loop/tensor_mover.hpp"
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/dword_tile.hpp"

namespace kernelpin::kernel {
namespace {

using solution::Route;

/// `other` is the like tile of the other side, if it has one.
std::shared_ptr<TileLoader> loaderOf(const LoopContext& context, const InputTile& tile,
                                     const std::optional<InputTile>& other) {
    if (tile.holdsScales && halvesPatches(context.solution)) {
        return makeHalfPatchLoader(context, tile);
    }
    if (tile.route != Route::TensorMover) {
        return tile.route == Route::DirectToLds
                   ? makeDirectLoader(context, asBytes(asDirectLoads(context.solution, tile)))
                   : makeStagedLoader(context, asBytes(tile));
    }
    if (!other || context.solution.waves() == 1) {
        return makeTensorMover(context, {asBytes(tile)});
    }
    return tile.side == Side::A ? makeTensorMover(context, {asBytes(tile), asBytes(*other)}) : nullptr;
}

std::shared_ptr<FragmentReader> readerOf(const LoopContext& context, const InputTile& tile) {
    if (tile.transposingRead != nullptr) {
        return makeTransposingReader(context, tile);
    }
    return tile.isPacked() ? makePackedReader(context, tile) : makeLdsReader(context, tile);
}

Side opposite(Side side) {
    return side == Side::A ? Side::B : Side::A;
}

Feed elementFeed(const LoopContext& context, const InputTile& tile) {
    if (tile.route == Route::DirectToVgpr) {
        return makeRegisterFeed(context, tile);
    }
    return {tile.side, FeedRole::Elements, loaderOf(context, tile, context.solution.input(opposite(tile.side))),
            readerOf(context, tile)};
}

Feed scaleFeed(const LoopContext& context, const InputTile& input) {
    const std::optional<InputTile>& scales = context.solution.scalesOf(input.side);
    return {input.side, FeedRole::Scales,
            scales ? loaderOf(context, *scales, context.solution.scalesOf(opposite(input.side))) : nullptr,
            makeScaleReader(context, input)};
}

Feed indexFeed(const LoopContext& context, const InputTile& tile) {
    Feed feed = elementFeed(context, tile);
    feed.role = FeedRole::Index;
    return feed;
}

} // namespace

void TileLoader::write(int /*index*/, int /*buffer*/) {}

void FragmentReader::read(const Landing& /*landing*/, int /*index*/, int /*group*/, int /*buffer*/) {}

std::vector<Feed> makeFeeds(const LoopContext& context) {
    const Solution& solution = context.solution;
    std::vector<Feed> feeds;
    feeds.reserve(solution.inputs.size() + solution.scales.size());
    for (const InputTile& tile : solution.inputs) {
        feeds.push_back(elementFeed(context, tile));
    }
    if (solution.isMicroscaled()) {
        for (const InputTile& tile : solution.inputs) {
            feeds.push_back(scaleFeed(context, tile));
        }
    }
    if (solution.index) {
        feeds.push_back(indexFeed(context, *solution.index));
    }
    return feeds;
}

} // namespace kernelpin::kernel
