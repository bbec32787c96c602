#include "generator/kernel/loop/feed.hpp"

#include "generator/kernel/loop/direct_loader.hpp"
#include "generator/kernel/loop/lds_reader.hpp"
#include "generator/kernel/loop/register_feed.hpp"
#include "generator/kernel/loop/staged_loader.hpp"

namespace kernelpin::kernel {
namespace {

Feed feedOf(const LoopContext& context, const InputTile& tile) {
    if (tile.route == solution::Route::DirectToVgpr) {
        return makeRegisterFeed(context, tile);
    }
    const bool isDirect = tile.route == solution::Route::DirectToLds;
    return {isDirect ? makeDirectLoader(context, tile) : makeStagedLoader(context, tile), makeLdsReader(context, tile)};
}

} // namespace

std::vector<Feed> makeFeeds(const LoopContext& context) {
    return {feedOf(context, context.solution.a()), feedOf(context, context.solution.b())};
}

} // namespace kernelpin::kernel
