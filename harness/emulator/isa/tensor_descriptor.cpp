#include "harness/emulator/isa/tensor_descriptor.hpp"

#include "harness/emulator/code/lanes.hpp"

#include <algorithm>

namespace kernelpin::emulator {
namespace {

struct Field {
    unsigned group;
    unsigned firstBit;
    unsigned width;

    U64 in(const TensorWords& words) const {
        constexpr unsigned groupStarts[] = {0, 4, 12, 16};
        const unsigned first = groupStarts[group] + firstBit / 32;
        const unsigned last = groupStarts[group] + (firstBit + width - 1) / 32;
        return (U64{words[last]} << 32 | words[first]) >> firstBit % 32 & lowBits(width);
    }
};

namespace field {

constexpr Field count{0, 0, 2};
constexpr Field reserved{0, 2, 28};
constexpr Field hasWideIndices{0, 30, 1};
constexpr Field gathers{0, 31, 1};
constexpr Field ldsAddress{0, 32, 32};
constexpr Field address{0, 64, 57};
constexpr Field type{0, 126, 2};
constexpr Field multicastMask{1, 0, 16};
constexpr Field elementSize{1, 16, 2};
constexpr Field atomicBarrier{1, 18, 1};
constexpr Field iterates{1, 19, 1};
constexpr Field pads{1, 20, 1};
constexpr Field padInterval{1, 22, 3};
constexpr Field padAmount{1, 25, 7};
constexpr Field barrierAddress{1, 32, 16}; ///< In units of 8 bytes.
constexpr Field tensor[] = {{1, 48, 32}, {1, 80, 32}, {2, 0, 32}, {2, 32, 32}, {3, 48, 32}};
constexpr Field tile[] = {{1, 112, 16}, {1, 128, 16}, {1, 144, 16}, {2, 112, 16}, {3, 80, 16}};
constexpr Field stride[] = {{1, 160, 48}, {1, 208, 48}, {2, 64, 48}, {3, 0, 48}};
// Iterate mode takes over the fields of the fourth dimension.
constexpr Field ldsStep = tensor[3];
constexpr Field addressStep = stride[2];
constexpr Field lastRepetition = tile[3];

} // namespace field

constexpr unsigned mostIteratedDimensions = 3;

} // namespace

TensorDescriptor::TensorDescriptor(const TensorWords& words)
    : words_(words), gathers_(field::gathers.in(words) != 0), elementBytes_(1U << field::elementSize.in(words)) {
    const bool iterates = field::iterates.in(words) != 0 && !gathers_;
    repetitions_ = iterates ? field::lastRepetition.in(words) + 1 : 1;
    // Gather mode has two dimensions, and its indices take over the last two groups.
    const unsigned dimensions = gathers_ ? 2 : (iterates ? mostIteratedDimensions : mostDimensions);
    for (unsigned axis = 0; axis < dimensions; ++axis) {
        tensor_[axis] = field::tensor[axis].in(words);
        tile_[axis] = field::tile[axis].in(words);
        strides_[axis] = axis == 0 ? 1 : field::stride[axis - 1].in(words);
        rank_ = tile_[axis] != 0 ? axis + 1 : rank_;
    }
}

std::string_view TensorDescriptor::unmodelledMode() const {
    constexpr U64 imageType = 2;
    constexpr U64 mostRepetitions = 256;
    if (field::count.in(words_) == 0) {
        return {};
    }
    if (field::count.in(words_) != 1 || field::type.in(words_) != imageType) {
        return "a tensor descriptor of this count or type";
    }
    if (field::reserved.in(words_) != 0 || field::hasWideIndices.in(words_) > field::gathers.in(words_)) {
        return "a tensor descriptor with reserved bits";
    }
    if (gathers_) {
        const U64 mostIndices = field::hasWideIndices.in(words_) != 0 ? 8 : 16;
        return tile_[1] == 0 || tile_[1] > mostIndices ? "a gather with no index or too many" : std::string_view{};
    }
    if (tile_[0] != 0 && std::count(tile_.begin(), tile_.begin() + rank_, 0) != 0) {
        return "a tile with an empty dimension";
    }
    if (tile_[0] != 0 && field::iterates.in(words_) != 0 && (rank_ < 2 || repetitions_ > mostRepetitions)) {
        return "iterate mode with one dimension or more than 256 repetitions";
    }
    return {};
}

U64 TensorDescriptor::tileBytes() const {
    U64 bytes = field::count.in(words_) == 0 || rank_ == 0 ? 0 : elementBytes_ * repetitions_;
    for (unsigned axis = 0; axis < rank_; ++axis) {
        bytes = std::min<U64>(bytes * tile_[axis], allBits);
    }
    return bytes;
}

U32 TensorDescriptor::multicastMask() const {
    return field::count.in(words_) == 0 ? 0 : field::multicastMask.in(words_);
}

std::optional<U32> TensorDescriptor::barrierAddress() const {
    const bool arrives = field::count.in(words_) != 0 && field::atomicBarrier.in(words_) != 0;
    return arrives ? std::optional<U32>(sizeof(U64) * field::barrierAddress.in(words_)) : std::nullopt;
}

U64 TensorDescriptor::gatheredRow(U64 row) const {
    const unsigned width = field::hasWideIndices.in(words_) != 0 ? 32 : 16;
    return Field{2, static_cast<unsigned>(row * width), width}.in(words_);
}

U32 TensorDescriptor::ldsAddress() const {
    return field::ldsAddress.in(words_);
}

U32 TensorDescriptor::padInterval() const {
    return field::pads.in(words_) == 0 ? 0 : sizeof(U32) << (field::padInterval.in(words_) + 1);
}

U32 TensorDescriptor::padBytes() const {
    return field::pads.in(words_) == 0 ? 0 : sizeof(U32) * (field::padAmount.in(words_) + 1);
}

U32 TensorDescriptor::elementsInBounds(const Coordinates& row, const Coordinates& origin) const {
    for (unsigned axis = 0; axis < rank_; ++axis) {
        if (origin[axis] + row[axis] >= tensor_[axis]) {
            return 0;
        }
    }
    return std::min(tile_[0], tensor_[0] - origin[0]);
}

TensorDescriptor::Coordinates TensorDescriptor::coordinatesOf(U64 offset) const {
    Coordinates coordinates{};
    for (unsigned axis = rank_; axis-- > 0;) {
        if (strides_[axis] != 0) {
            coordinates[axis] = offset / strides_[axis];
            offset %= strides_[axis];
        }
    }
    return coordinates;
}

void TensorDescriptor::forEachRow(const std::function<void(const TensorRow&)>& visit) const {
    const auto rowBytes = static_cast<U32>(tile_[0] * elementBytes_);
    const U64 rowCount = rowBytes == 0 ? 0 : tileBytes() / repetitions_ / rowBytes;
    for (U64 repetition = 0; repetition < repetitions_; ++repetition) {
        const U64 start = repetition * field::addressStep.in(words_);
        const U64 ldsStart = repetition * field::ldsStep.in(words_)*elementBytes_;
        const Coordinates origin = coordinatesOf(start);
        for (U64 index = 0; index < rowCount; ++index) {
            Coordinates row{};
            U64 offset = start;
            U64 rest = index;
            for (unsigned axis = 1; axis < rank_; rest /= tile_[axis++]) {
                row[axis] = gathers_ ? gatheredRow(rest) : rest % tile_[axis];
                offset += row[axis] * strides_[axis];
            }
            visit({.address = field::address.in(words_) + offset * elementBytes_,
                   .ldsOffset = ldsStart + index * rowBytes,
                   .bytes = rowBytes,
                   .fetched = elementsInBounds(row, {}) * elementBytes_,
                   .certain = elementsInBounds(row, origin) * elementBytes_});
        }
    }
}

} // namespace kernelpin::emulator
