#include "harness/emulator/machine/scratch.hpp"

namespace kernelpin::emulator {

void Scratch::reset(std::uint32_t bytesPerLane, unsigned lanes, unsigned wave) {
    constexpr std::uint32_t granule = 1024;
    bytesPerLane_ = bytesPerLane;
    lanes_ = lanes;
    // No wave is at 0, so that a kernel which forgets to add its offset is found out.
    waveOffset_ = (wave + 1) * (bytesPerLane * lanes / granule + 1) * granule;
    dwords_.clear();
}

Scratch::Position Scratch::positionOf(std::uint64_t address) const {
    const std::uint64_t distance = address - backingAddress - waveOffset_;
    const std::uint64_t offset = distance / 4 / lanes_ * 4 + distance % 4;
    return {static_cast<unsigned>(distance / 4 % lanes_),
            static_cast<std::uint32_t>(std::min<std::uint64_t>(offset, allBits))};
}

ScalarValue Scratch::read(Position position, unsigned bytes) const {
    const auto dwordAt = [&](std::size_t index) { return index < dwords_.size() ? dwords_[index] : Dword{}; };
    const Dword low = dwordAt(indexOf(position));
    const unsigned shift = position.offset % 4 * 8;
    const Dword high = shift + 8 * bytes > 32 ? dwordAt(indexOf(position) + lanes_) : Dword{};
    return {(std::uint64_t{high.bits} << 32 | low.bits) >> shift & lowBits(8 * bytes),
            (std::uint64_t{high.poison} << 32 | low.poison) >> shift & lowBits(8 * bytes)};
}

void Scratch::write(Position position, unsigned bytes, ScalarValue value) {
    const unsigned shift = position.offset % 4 * 8;
    std::uint64_t bits = value.bits << shift;
    std::uint64_t poison = value.poison << shift;
    std::size_t index = indexOf(position);
    for (std::uint64_t mask = lowBits(8 * bytes) << shift; mask != 0; mask >>= 32, bits >>= 32, poison >>= 32) {
        if (index >= dwords_.size()) {
            dwords_.resize((index / lanes_ + 1) * lanes_);
        }
        Dword& dword = dwords_[index];
        dword.bits = (dword.bits & ~mask) | (bits & mask);
        dword.poison = (dword.poison & ~mask) | (poison & mask);
        index += lanes_;
    }
}

} // namespace kernelpin::emulator
