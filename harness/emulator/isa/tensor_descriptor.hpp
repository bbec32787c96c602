#pragma once

#include "harness/emulator/isa/bit_operations.hpp"

#include <array>
#include <functional>
#include <optional>
#include <string_view>

namespace kernelpin::emulator {

/// The four groups of SGPRs that describe a transfer, end to end: 4, 8, 4 and 4 dwords.
using TensorWords = std::array<U32, 20>;

/// One line of a tile along its fastest dimension, in bytes.
struct TensorRow {
    U64 address = 0;
    U64 ldsOffset = 0; ///< From the tile's start, before padding.
    U32 bytes = 0;
    U32 fetched = 0; ///< How many of them the hardware may take from memory. The rest are zeros.
    /// How many of those it surely does. Sources differ on whether a repetition's bounds count from the tile's start or
    /// from its own.
    U32 certain = 0;
};

/// What gfx1250's tensor data mover is asked to move. The fields are those that LLVM's MLIR lowering packs.
class TensorDescriptor {
public:
    explicit TensorDescriptor(const TensorWords& words);

    /// Empty if all is modelled.
    std::string_view unmodelledMode() const;
    /// In all repetitions. It saturates far above any LDS.
    U64 tileBytes() const;
    void forEachRow(const std::function<void(const TensorRow&)>& visit) const;

    /// The workgroups of the cluster that load the same tile.
    U32 multicastMask() const;
    /// The barrier in LDS at which the transfer arrives when it is done.
    std::optional<U32> barrierAddress() const;
    U32 ldsAddress() const;
    /// A load skips `padBytes` of LDS after each `padInterval` that it has written. Both are 0 for no padding.
    U32 padInterval() const;
    U32 padBytes() const;

private:
    static constexpr unsigned mostDimensions = 5;
    using Coordinates = std::array<U64, mostDimensions>;

    /// In gather mode, the row of the tensor that a row of the tile comes from or goes to.
    U64 gatheredRow(U64 row) const;
    U32 elementsInBounds(const Coordinates& row, const Coordinates& origin) const;
    Coordinates coordinatesOf(U64 offset) const;

    TensorWords words_;
    bool gathers_ = false;
    unsigned rank_ = 0;
    U32 elementBytes_ = 1;
    U64 repetitions_ = 1;
    // In elements.
    Coordinates tensor_{};
    Coordinates tile_{};
    Coordinates strides_{};
};

} // namespace kernelpin::emulator
