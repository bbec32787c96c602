#include "generator/kernel/loop/staged_loader.hpp"

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/loop/buffer_loader.hpp"
#include "generator/kernel/scales.hpp"

namespace kernelpin::kernel {
namespace {

class StagedLoader final : public BufferLoader {
public:
    StagedLoader(const LoopContext& context, const InputTile& tile)
        : BufferLoader(context, tile, planSharedLoads(context.solution, tile)), staging_(newVectors()) {
        std::vector<TilePoint<int>> points;
        for (int vector = 0; vector < loads(); ++vector) {
            for (int element = 0; element < tile.loadWidth; ++element) {
                points.push_back(pointOf(vector, element));
            }
        }
        b_.comment(tile.holdsIndex ? "LDS write addresses of the index"
                                   : (tile.side == Side::A ? "LDS write addresses of A" : "LDS write addresses of B"));
        lds_.emplace(b_, solution_, tile, context.entry.threadId, plan().ofThread.in(tile), points, 0);
        if (tile.memoryType != tile.ldsType) {
            const auto dither = ditherFor(b_, solution_, context.entry, tile.ldsType, tile.side);
            converter_.emplace(b_, *solution_.target, tile.memoryType, tile.ldsType, tile.loadWidth,
                               scaleBeforeNarrowing(b_, solution_, context.entry, tile), dither);
        }
    }

    Destination destination() const override { return Destination::Staging; }
    void load(int index, int /*buffer*/) override { loadVector(index, staging_[index]); }
    void write(int index, int buffer) override { writePiece({index, 0, tile_.loadWidth, staging_[index]}, buffer); }
    void subtractFromLdsAddresses(Reg distance) override { lds_->subtract(b_, distance); }

    void copyTail(Reg depthLeft) override {
        loadTail(depthLeft, newVectors(), keepsOrientation() || converter_,
                 [&](const Piece& piece) { writePiece(piece, 0); });
    }

private:
    bool keepsOrientation() const { return tile_.kContiguous == tile_.kContiguousInLds; }

    TilePoint<int> pointOf(int vector, int element) const {
        const auto [line, position] = plan().vectors[vector];
        return LinePoint<int>{line, position + element}.in(tile_);
    }

    void writePiece(const Piece& piece, int buffer) {
        const int bytes = tile_.ldsBytes();
        Reg data = piece.data;
        if (converter_) {
            data = b_.vgpr(registersFor(piece.count * bytes));
            converter_->convert(data, piece.data);
        }
        const int run = keepsOrientation() ? std::min(piece.count, widestAccess / bytes) : 1;
        for (int element = 0; element < piece.count; element += run) {
            writeLds(b_, {data, element * bytes, run * bytes},
                     lds_->of(pointOf(piece.vector, piece.first + element), buffer), tile_.padding.alignment());
        }
    }

    std::vector<Reg> staging_;
    std::optional<LdsAddresses> lds_;
    std::optional<Converter> converter_;
};

} // namespace

std::shared_ptr<TileLoader> makeStagedLoader(const LoopContext& context, const InputTile& tile) {
    return std::make_shared<StagedLoader>(context, tile);
}

} // namespace kernelpin::kernel
