#include "generator/kernel/loop/cache_warmer.hpp"

#include "generator/kernel/loop/tile_source.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/kernel/thread_map.hpp"
#include "generator/solution/byte_tile.hpp"

namespace kernelpin::kernel {
namespace {

/// Each thread touches a byte of some cache lines. A prefetch has no range check, and can fault on a wild address, so
/// threads beyond the edge repeat the last line or byte that exists.
class CacheWarmer final : public TileLoader {
public:
    CacheWarmer(const LoopContext& context, const InputTile& tile) : b_(context.b), address_(b_.sgpr(2)) {
        const TileSource source = locateTile(context, tile);
        cursor_.emplace(b_, context.walk, address_, source.origin, source.tripBytes, tile.kContiguous);
        const int threads = context.solution.threads;
        const int cacheLine = b_.target().cacheLineBytes;
        const int bytes = solution::lineBytes(tile);
        const auto touches = static_cast<unsigned>(solution::roundUp(bytes, cacheLine) / cacheLine);
        const int lanes = std::min<int>(std::bit_ceil(touches), threads);
        const Reg last = b_.scalar(
            Op::SSubU32, {tile.kContiguous ? source.rows : timesPowerOfTwo(b_, source.rows, tile.globalBytes()), 1});
        const Operand lastLine = tile.kContiguous ? Operand(last) : tile.depth - 1;
        const Operand lastByte = tile.kContiguous ? Operand(bytes - 1) : last;
        const auto ownOf = [&](const ThreadMap& map, int start, Operand most) {
            const Reg own = map.emit(b_, context.entry.threadId, threads);
            return b_.vector(Op::VMinI32, {most, start == 0 ? own : b_.vector(Op::VAddU32, {start, own})});
        };
        for (int line = 0; line < tile.lineCount(); line += threads / lanes) {
            const Reg lineStart =
                b_.vector(Op::VMulLoU32, {source.leadingBytes,
                                          ownOf(ThreadMap::field(log2Of(lanes), threads / lanes), line, lastLine)});
            for (int byte = 0; byte < bytes; byte += lanes * cacheLine) {
                const Reg offset =
                    b_.vector(Op::VAddU32, {lineStart, ownOf(ThreadMap::field(0, lanes) * cacheLine, byte, lastByte)});
                // The instruction takes its offset as signed.
                offsets_.push_back(b_.vector(Op::VAndB32, {0x7fffffff, offset}));
            }
        }
    }

    Destination destination() const override { return Destination::Cache; }
    TripCursor& cursor() override { return *cursor_; }
    void beginTrips(Reg firstTrip, Reg trips) override { cursor_->beginWalk(firstTrip, trips); }
    int loads() const override { return static_cast<int>(offsets_.size()); }
    void load(int index, int /*buffer*/) override { b_.emit(Op::GlobalPrefetch, {offsets_[index], address_}); }
    void beginTail() override {}
    void copyTail(Reg /*depthLeft*/) override {}

private:
    Builder& b_;
    Reg address_;
    std::optional<TripCursor> cursor_;
    std::vector<Reg> offsets_;
};

} // namespace

std::vector<std::unique_ptr<TileLoader>> makeCacheWarmers(const LoopContext& context) {
    std::vector<std::unique_ptr<TileLoader>> warmers;
    for (const InputTile& tile : context.solution.inputs) {
        if (context.solution.parameters.prefetchGl2 > 0) {
            warmers.push_back(std::make_unique<CacheWarmer>(context, asBytes(tile)));
        }
    }
    return warmers;
}

} // namespace kernelpin::kernel
