#include "generator/kernel/loop/lds_addresses.hpp"

#include "generator/solution/thread_separation.hpp"

#include <stdexcept>

namespace kernelpin::kernel {
namespace {

/// The offset field has 16 bits, and an access may be split into pieces further on.
bool withinReach(int offset) {
    return offset >= 0 && offset + widestAccess <= 1 << 16;
}

} // namespace

LdsAddresses::LdsAddresses(Builder& b, const Solution& solution, const InputTile& tile, Reg threadId,
                           const TilePoint<ThreadMap>& ofThread, const std::vector<TilePoint<int>>& points,
                           int startBuffer)
    : solution_(solution), tile_(tile) {
    const int bytes = tile.ldsBytes();
    strides_ =
        tile.kContiguousInLds ? TilePoint<int>{tile.depth * bytes, bytes} : TilePoint<int>{bytes, tile.rows * bytes};
    const ThreadMap threadOffset = unpadded(ofThread);
    for (int thread = 0; thread < solution.threads; ++thread) {
        placesInBlock_.push_back(threadOffset.at(thread) % tile.padding.blockBytes);
    }
    std::ranges::sort(placesInBlock_);
    placesInBlock_.erase(std::ranges::unique(placesInBlock_).begin(), placesInBlock_.end());

    std::vector<int> offsets(points.size());
    std::ranges::transform(points, offsets.begin(), [&](TilePoint<int> point) { return unpadded(point); });
    std::ranges::sort(offsets);
    const bool byOffsets = solution.parameters.expandPointerSwap;
    const int start = byOffsets ? 0 : startBuffer * solution.ldsBufferBytes;
    for (int buffer = 0; buffer < (byOffsets ? 2 : 1); ++buffer) {
        for (const int offset : offsets) {
            if (baseFor(offset, buffer) == nullptr) {
                // Where the tile is within reach of address 0, its place goes in the offsets and costs no addition.
                const int place = positionOf(0, buffer);
                const int added = withinReach(positionOf(offset, buffer)) ? 0 : place;
                bases_.push_back({emitBase(b, threadId, threadOffset, offset, start + added), crossingOf(offset),
                                  tile.padding.apply(offset) + added});
            }
        }
    }
}

int LdsAddresses::unpadded(TilePoint<int> point) const {
    return separatedOffset(solution_, tile_, point.row * strides_.row + point.depth * strides_.depth);
}

ThreadMap LdsAddresses::unpadded(const TilePoint<ThreadMap>& point) const {
    return (point.row * strides_.row + point.depth * strides_.depth).through([&](int offset) {
        return separatedOffset(solution_, tile_, offset);
    });
}

Reg LdsAddresses::emitBase(Builder& b, Reg threadId, const ThreadMap& ofThread, int offset, int displacement) const {
    const Reg address = ofThread.emit(b, threadId, solution_.threads);
    if (offset != 0) {
        b.emit(Op::VAddU32, {address, offset, address});
    }
    const auto [padBytes, blockBytes] = tile_.padding;
    if (padBytes != 0 && ofThread.at(solution_.threads - 1) + offset >= blockBytes) {
        // The rounded-up reciprocal is exact while address x block stays below 2^32. Shifting first keeps it there.
        const int twos = log2Of(blockBytes);
        Reg blocks = twos == 0 ? address : b.vector(Op::VLshrrevB32, {twos, address});
        if (blockBytes >> twos != 1) {
            blocks = b.vector(Op::VMulHiU32, {blocks, 0xffffffffU / (blockBytes >> twos) + 1});
        }
        b.emit(Op::VMadU32U24, {address, blocks, padBytes, address});
    }
    if (displacement != 0) {
        b.emit(Op::VAddU32, {address, displacement, address});
    }
    return address;
}

/// How many of the threads' places do not cross into the next block when `offset` is added.
int LdsAddresses::crossingOf(int offset) const {
    const int room = tile_.padding.blockBytes - offset % tile_.padding.blockBytes;
    return static_cast<int>(std::ranges::lower_bound(placesInBlock_, room) - placesInBlock_.begin());
}

int LdsAddresses::positionOf(int offset, int buffer) const {
    return buffer * solution_.ldsBufferBytes + tile_.ldsOffset + tile_.padding.apply(offset);
}

const LdsAddresses::Base* LdsAddresses::baseFor(int offset, int buffer) const {
    const int crossing = crossingOf(offset);
    const int position = positionOf(offset, buffer);
    const auto found = std::ranges::find_if(
        bases_, [&](const Base& base) { return base.crossing == crossing && withinReach(position - base.position); });
    return found == bases_.end() ? nullptr : &*found;
}

Address LdsAddresses::of(TilePoint<int> point, int buffer) const {
    const int offset = unpadded(point);
    const Base* base = baseFor(offset, buffer);
    if (base == nullptr) {
        throw std::logic_error("an LDS access has no address register");
    }
    return {base->reg, positionOf(offset, buffer) - base->position};
}

void LdsAddresses::makeScalar(Builder& b) {
    for (Base& base : bases_) {
        base.reg = b.scalar(Op::VReadfirstlaneB32, {base.reg});
    }
}

void LdsAddresses::add(Builder& b, Reg distance) const {
    for (const Base& base : bases_) {
        b.emit(Op::VAddU32, {base.reg, distance, base.reg});
    }
}

void LdsAddresses::subtract(Builder& b, Reg distance) const {
    for (const Base& base : bases_) {
        if (base.reg.file == ir::RegFile::Scalar) {
            b.emit(Op::SSubU32, {base.reg, base.reg, distance});
        } else {
            b.emit(Op::VSubrevU32, {base.reg, distance, base.reg});
        }
    }
}

} // namespace kernelpin::kernel
