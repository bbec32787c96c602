#include "generator/kernel/dither.hpp"

#include "generator/kernel/scalar_math.hpp"

namespace kernelpin::kernel {
namespace {

/// 2^32 divided by it.
constexpr unsigned goldenRatio = 0x9e3779b9;

/// MurmurHash3's finaliser, without its last shift: the conversion takes the high bits.
void scramble(Builder& b, Reg value) {
    for (const auto& [shift, factor] : {std::pair(16, 0x85ebca6bU), {13, 0xc2b2ae35U}}) {
        b.emit(Op::VXorB32, {value, b.vector(Op::VLshrrevB32, {shift, value}), value});
        b.emit(Op::VMulLoU32, {value, factor, value});
    }
}

} // namespace

Dither::Dither(Builder& b, const Entry& entry, Stream stream) {
    constexpr int streamBits = 2;
    b.comment("This lane's random bits");
    Reg key = b.scalar(Op::SAddU32, {entry.word(Argument::Seed), static_cast<int>(stream)});
    for (const std::optional<Reg>& id : {entry.workgroupZ, entry.workgroupY}) {
        key = id ? multiplyAdd(b, *id, 0x01000193, key) : key;
    }
    key = multiplyAdd(b, entry.workgroupId, goldenRatio, key);
    state_ = b.vector(Op::VLshlAddU32, {entry.threadId, streamBits, key});
    scramble(b, state_);
}

Reg Dither::next(Builder& b) const {
    b.emit(Op::VAddU32, {state_, goldenRatio, state_});
    return state_;
}

std::optional<Dither> ditherFor(Builder& b, const Solution& solution, const Entry& entry, DataType type,
                                Dither::Stream stream) {
    if (!solution.problem.stochasticRounding || (type != DataType::F8 && type != DataType::B8)) {
        return std::nullopt;
    }
    return Dither(b, entry, stream);
}

std::optional<Dither> ditherFor(Builder& b, const Solution& solution, const Entry& entry, DataType type, Side side) {
    return ditherFor(b, solution, entry, type, side == Side::A ? Dither::Stream::A : Dither::Stream::B);
}

} // namespace kernelpin::kernel
