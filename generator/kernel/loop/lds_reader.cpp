#include "generator/kernel/loop/lds_reader.hpp"

#include "generator/kernel/loop/fragment_packer.hpp"

namespace kernelpin::kernel {
namespace {

class LdsReader final : public FragmentReader {
public:
    LdsReader(const LoopContext& context, const InputTile& tile)
        : b_(context.b), tile_(tile), packer_(context, tile),
          piece_(std::min(packer_.elementsPerRead(), tile.kContiguousInLds
                                                         ? std::min(tile.readWidth, runOf(context.solution, tile))
                                                         : widestAccess / tile.ldsBytes())) {
        const Solution& solution = context.solution;
        std::vector<TilePoint<int>> points;
        for (int group = 0; group < solution.readGroups; ++group) {
            for (int index = 0; index < packer_.reads(); ++index) {
                for (int element = 0; element < packer_.elementsPerRead(); element += piece_) {
                    points.push_back(packer_.pointOf(index, group, element));
                }
            }
        }
        b_.comment(tile.holdsIndex ? "LDS read addresses of the index"
                                   : (tile.side == Side::A ? "LDS read addresses of A" : "LDS read addresses of B"));
        lds_.emplace(b_, solution, tile, context.entry.threadId, readPointOfThread(solution, tile), points,
                     solution.ldsBuffers - 1);
    }

    Landing newLanding() override { return packer_.newLanding(); }
    int reads() const override { return packer_.reads(); }
    void addToLdsAddresses(Reg distance) override { lds_->add(b_, distance); }

    void read(const Landing& landing, int index, int group, int buffer) override {
        const int bytes = tile_.ldsBytes();
        if (packer_.fillsHighHalf(index)) {
            const Address address = lds_->of(packer_.pointOf(index, group, 0), buffer);
            b_.emit(bytes == 1 ? Op::DsReadU8Hi : Op::DsReadU16Hi, {landing[index], address.base}).offset =
                address.offset;
            return;
        }
        for (int element = 0; element < packer_.elementsPerRead(); element += piece_) {
            readLds(b_, landing[index].slice(element * bytes / 4, registersFor(piece_ * bytes)), piece_ * bytes,
                    lds_->of(packer_.pointOf(index, group, element), buffer), tile_.padding.alignment());
        }
    }

    Fragments fragments(const Landing& landing, int /*group*/, const BeforePack& beforePack) override {
        return packer_.fragments(landing, beforePack);
    }

private:
    Builder& b_;
    const InputTile& tile_;
    FragmentPacker packer_;
    int piece_; ///< Elements that share an address. Padding may fall between the 16-byte pieces of a long run.
    std::optional<LdsAddresses> lds_;
};

} // namespace

std::shared_ptr<FragmentReader> makeLdsReader(const LoopContext& context, const InputTile& tile) {
    return std::make_shared<LdsReader>(context, tile);
}

} // namespace kernelpin::kernel
