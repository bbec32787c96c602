// A transfer is described in bytes, as lines of a two-dimensional tensor that is cut to the part of the tile that
// exists. The mover fills the rest with zeros, which serves both the edge of the matrix and the tail of K.
#include "generator/kernel/loop/tensor_mover.hpp"

#include "generator/kernel/loop/tile_source.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/solution/byte_tile.hpp"

#include <fmt/core.h>
#include <stdexcept>
#include <utility>

namespace kernelpin::kernel {
namespace {

// The dwords of the descriptor's groups. Every size here is below 2^16, so it fits the upper half of one dword.
enum PlaceWord { Enable, LdsAddress, GlobalLow, GlobalHigh };
enum ShapeWord { Flags, TensorBytes, TensorLines, TileBytes, TileLines, LineStride };
enum RepeatWord { LdsStep = 1, GlobalStep, Repetitions };

constexpr int upperHalf = 16;
constexpr unsigned imageType = 2U << 30;
constexpr int iterateFlag = 1 << 19;
constexpr int padFlag = 1 << 20;
constexpr int padIntervalShift = 22;
constexpr int padAmountShift = 25;

unsigned flagsOf(const InputTile& tile) {
    const auto [padBytes, blockBytes] = tile.padding;
    if (tile.move.repeats || padBytes == 0) {
        return tile.move.repeats ? iterateFlag : 0;
    }
    return padFlag | (log2Of(blockBytes / 4) - 1) << padIntervalShift |
           static_cast<unsigned>(padBytes / 4 - 1) << padAmountShift;
}

/// The lines of the descriptor's tile: all of a wave's, or one pad block of them to repeat.
int linesAtOnce(const InputTile& tile) {
    if (!tile.move.repeats) {
        return tile.move.lines;
    }
    const int blockBytes = tile.padding.padBytes == 0 ? 0 : tile.padding.blockBytes;
    if (blockBytes < solution::lineBytes(tile)) {
        const char side = tile.side == Side::A ? 'A' : 'B';
        throw std::logic_error(fmt::format("TDMIterateMode repeats one pad block of {0}, but LdsBlockSizePerPad{0} is "
                                           "{1}, which holds no row",
                                           side, blockBytes));
    }
    return blockBytes / solution::lineBytes(tile);
}

class TensorMover final : public TileLoader {
public:
    TensorMover(const LoopContext& context, const std::vector<InputTile>& tiles)
        : b_(context.b), solution_(context.solution), place_(b_.sgpr(4)), shape_(b_.sgpr(8)) {
        if (solution_.waves() > 1) {
            const Reg thread = b_.scalar(Op::VReadfirstlaneB32, {context.entry.threadId});
            wave_ = divideByConstant(b_, thread, solution_.target->waveSize);
        }
        const int sharers = std::max(1, solution_.waves() / static_cast<int>(tiles.size()));
        const std::optional<Reg> share =
            sharers > 1 ? std::optional(tiles.size() > 1 ? divideByConstant(b_, *wave_, 2) : *wave_) : std::nullopt;
        if (std::ranges::any_of(tiles, [](const InputTile& tile) { return tile.move.repeats; })) {
            repeat_ = b_.sgpr(4);
        }
        const Reg origin = b_.sgpr(2);
        const Reg tripBytes = b_.sgpr();
        ldsAddress_ = solution_.parameters.expandPointerSwap ? b_.sgpr() : place_[LdsAddress];
        std::vector<Words> choices;
        for (const InputTile& tile : tiles) {
            Transfer& transfer = transfers_.emplace_back(Transfer{tile, linesAtOnce(tile), locateTile(context, tile)});
            choices.push_back(describe(transfer, share, sharers));
            choices.back().insert(choices.back().end(), {{origin[0], transfer.source.origin[0]},
                                                         {origin[1], transfer.source.origin[1]},
                                                         {tripBytes, transfer.source.tripBytes}});
        }
        b_.comment("The mover's descriptor");
        choose(choices);
        b_.emit(Op::SOrB32, {origin[1], origin[1], imageType});
        clearUnusedWords();
        cursor_.emplace(b_, context.walk, place_.slice(GlobalLow, 2), origin, tripBytes);
    }

    Destination destination() const override { return Destination::Lds; }
    TripCursor& cursor() override { return *cursor_; }
    int loads() const override { return 1; }
    void swapBuffers(Reg distance) override { b_.emit(Op::SSubU32, {ldsAddress_, ldsAddress_, distance}); }
    void beginTail(Reg trips) override { cursor_->moveTo(trips); }

    void beginTrips(Reg firstTrip, Reg trips) override {
        cursor_->beginWalk(firstTrip, trips);
        limit(std::nullopt);
    }

    void load(int /*index*/, int buffer) override {
        if (solution_.parameters.expandPointerSwap) {
            b_.emit(Op::SAddU32, {place_[LdsAddress], ldsAddress_, buffer * solution_.ldsBufferBytes});
        }
        if (repeat_) {
            b_.emit(Op::TensorLoadToLds, {place_, shape_, *repeat_, zeros_});
        } else {
            b_.emit(Op::TensorLoadToLds, {place_, shape_});
        }
    }

    void copyTail(Reg depthLeft) override {
        limit(depthLeft);
        load(0, 0);
    }

private:
    struct Transfer {
        InputTile tile;
        int linesAtOnce;
        TileSource source;
        std::optional<Reg> firstLine; ///< Of this wave's share.
    };

    struct Word {
        Reg reg;
        Operand value;
    };
    using Words = std::vector<Word>;

    /// Moves the source to the wave's share, and gives the words that then never change.
    Words describe(Transfer& transfer, std::optional<Reg> share, int sharers) {
        const InputTile& tile = transfer.tile;
        const int bytes = solution::lineBytes(tile);
        const Reg leading = transfer.source.leadingBytes;
        Operand enable = 1;
        Operand ldsAddress = tile.ldsOffset;
        if (share) {
            transfer.firstLine = b_.scalar(Op::SMulI32, {*share, tile.move.lines});
            addWide(b_, transfer.source.origin, b_.scalar(Op::SMulI32, {*transfer.firstLine, leading}), 0);
            const Reg skipped = b_.scalar(Op::SMulI32, {*share, tile.padding.apply(tile.move.lines * bytes)});
            ldsAddress = tile.ldsOffset == 0 ? skipped : b_.scalar(Op::SAddU32, {skipped, tile.ldsOffset});
        }
        if (sharers * tile.move.lines > tile.lineCount()) {
            // The waves that are left over issue an empty descriptor.
            b_.emit(Op::SCmpLtI32, {*transfer.firstLine, tile.lineCount()});
            enable = b_.scalar(Op::SCselectB32, {1, 0});
        }
        Words words{{place_[Enable], enable},
                    {ldsAddress_, ldsAddress},
                    {shape_[Flags], flagsOf(tile)},
                    {shape_[TileBytes], bytes << upperHalf},
                    {shape_[TileLines], transfer.linesAtOnce},
                    {shape_[LineStride], leading}};
        if (repeat_) {
            const bool repeats = tile.move.repeats;
            words.push_back({(*repeat_)[LdsStep], repeats ? tile.padding.apply(tile.padding.blockBytes) : 0});
            words.push_back(
                {(*repeat_)[GlobalStep], repeats ? Operand(timesPowerOfTwo(b_, leading, transfer.linesAtOnce)) : 0});
        }
        return words;
    }

    void clearUnusedWords() {
        for (int word = LineStride + 1; word < shape_.count; ++word) {
            b_.emit(Op::SMovB32, {shape_[word], 0});
        }
        if (repeat_) {
            b_.emit(Op::SMovB32, {(*repeat_)[0], 0});
            zeros_ = b_.sgpr(4);
            for (int word = 0; word < zeros_.count; ++word) {
                b_.emit(Op::SMovB32, {zeros_[word], 0});
            }
        }
    }

    /// Cuts the tensor to what exists of a whole trip, or of the tail.
    void limit(std::optional<Reg> depthLeft) {
        std::vector<Words> choices(transfers_.size());
        std::ranges::transform(transfers_, choices.begin(),
                               [&](const Transfer& each) { return extent(each, depthLeft); });
        choose(choices);
    }

    Words extent(const Transfer& transfer, std::optional<Reg> depthLeft) {
        const InputTile& tile = transfer.tile;
        const Operand rows = transfer.source.rows;
        const Operand depth = depthLeft ? Operand(countIn(b_, tile.depthGrain, *depthLeft)) : tile.depth;
        const Operand lines = linesOfShare(transfer, tile.kContiguous ? rows : depth);
        Words words{
            {shape_[TensorBytes], shifted(tile.kContiguous ? depth : rows, upperHalf + log2Of(tile.globalBytes()))},
            {shape_[TensorLines], shifted(lines, upperHalf)}};
        if (repeat_) {
            words.push_back({(*repeat_)[Repetitions],
                             tile.move.repeats ? shifted(furtherRepetitions(transfer, lines.reg), upperHalf) : 0});
        }
        return words;
    }

    Operand linesOfShare(const Transfer& transfer, Operand lines) {
        if (!lines.isRegister()) {
            return transfer.tile.move.lines;
        }
        if (!transfer.firstLine) {
            return lines;
        }
        const Reg rest = b_.scalar(Op::SMaxI32, {b_.scalar(Op::SSubU32, {lines, *transfer.firstLine}), 0});
        return b_.scalar(Op::SMinU32, {rest, transfer.tile.move.lines});
    }

    /// A repetition is not checked against the end of the tensor, so those beyond it must not happen at all.
    Reg furtherRepetitions(const Transfer& transfer, Reg lines) {
        const Reg later = b_.scalar(Op::SMaxI32, {b_.scalar(Op::SSubU32, {lines, 1}), 0});
        return transfer.linesAtOnce > 1 ? divideByConstant(b_, later, transfer.linesAtOnce) : later;
    }

    Operand shifted(Operand value, int bits) {
        return value.isRegister() ? Operand(b_.scalar(Op::SLshlB32, {value, bits})) : value.value << bits;
    }

    /// Writes the words of this wave's tile.
    void choose(const std::vector<Words>& choices) {
        if (choices.size() > 1) {
            b_.scalar(Op::SAndB32, {*wave_, 1});
        }
        for (std::size_t index = 0; index < choices[0].size(); ++index) {
            auto [reg, even] = choices.front()[index];
            const Operand odd = choices.back()[index].value;
            if (even.reg == odd.reg && even.value == odd.value) {
                b_.emit(Op::SMovB32, {reg, even});
                continue;
            }
            if (even.isLiteral() && odd.isLiteral()) {
                b_.emit(Op::SMovB32, {reg, std::exchange(even, reg)});
            }
            b_.emit(Op::SCselectB32, {reg, odd, even});
        }
    }

    Builder& b_;
    const Solution& solution_;
    std::vector<Transfer> transfers_;
    std::optional<Reg> wave_;
    Reg place_;
    Reg shape_;
    std::optional<Reg> repeat_;
    Reg zeros_;      ///< The fourth group, which has to come with the third.
    Reg ldsAddress_; ///< Of buffer 0.
    std::optional<TripCursor> cursor_;
};

} // namespace

std::shared_ptr<TileLoader> makeTensorMover(const LoopContext& context, const std::vector<InputTile>& tiles) {
    return std::make_shared<TensorMover>(context, tiles);
}

} // namespace kernelpin::kernel
