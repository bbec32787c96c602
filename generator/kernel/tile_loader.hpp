#pragma once

#include "generator/kernel/edge_guard.hpp"
#include "generator/kernel/lds_addresses.hpp"
#include "generator/kernel/tensor_window.hpp"

namespace kernelpin::kernel {

/// Moves one input from global memory to LDS, a trip at a time. Neighbouring threads load neighbouring vectors of a
/// line. Rows beyond the edge read zero or a neighbour's data, and reach only results that are never stored.
class TileLoader {
public:
    /// Emits what the main loop and the tail share: offsets, LDS addresses and the address of the first trip.
    TileLoader(Builder& b, const Solution& solution, const InputTile& tile, const Entry& entry, const WorkItem& work);

    /// Whether a dword of a load can hold both the last row of a line and bytes beyond it.
    static bool endsInsideDword(const Solution& solution, const InputTile& tile);

    // Whole trips. Each vector is loaded into staging registers, and later written.
    void beginTrips(Reg firstTrip, Reg trips);
    int vectors() const { return static_cast<int>(vectors_.size()); }
    void load(int vector);
    void write(int vector, int buffer);
    /// Picks the next step along K: back to the start if SCC is set.
    Reg selectStep();
    void advance(Reg step);

    // The tail: up to DepthU elements of K, padded with zeros, without reading a byte beyond the tensor.
    void beginTail(Reg trips);
    void copyTail(Reg depthLeft);
    void advanceTail();

    const LdsAddresses& ldsAddresses() const { return *lds_; }

private:
    /// One load of each thread: its line of `lineOffsets_`, and its distance along that line in elements.
    struct Vector {
        int line;
        int position;
        Reg staging;
    };

    int tailWidth() const;
    std::vector<Reg> loadPieces(const Vector& vector, Reg data, std::optional<EdgeGuard>& edge);
    void writePieces(const Vector& vector, Reg data, std::span<const Reg> pieces);
    TilePoint<int> pointOf(const Vector& vector, int element) const;
    /// Writes `count` elements of `data`, which stand for those of the vector from `first` on.
    void writeElements(const Vector& vector, int first, int count, Reg data, int buffer);
    void moveToTrip(Reg trip);
    Operand rowsInBytes(bool wholeDwords);

    Builder& b_;
    const Solution& solution_;
    const InputTile& tile_;
    Reg threadId_;
    Reg rows_;
    int bytes_;
    int lanesPerLine_;
    std::vector<Vector> vectors_;
    std::vector<Reg> lineOffsets_;
    std::optional<LdsAddresses> lds_;
    Reg leadingBytes_;
    Reg origin_;
    Reg descriptor_;
    Reg step_;
    Reg wrap_;
};

} // namespace kernelpin::kernel
