#pragma once

#include "generator/kernel/thread_map.hpp"

namespace kernelpin::kernel {

/// Cuts a lane's results into batches of one shape, so that a single copy of the epilogue can loop over them.
/// Rows and columns are distances from the lane's own first element of D.
struct StorePlan {
    /// Rows within a batch are told apart by a buffer instruction's 12-bit offset.
    static constexpr int offsetReach = 4096;

    struct Source {
        int fragmentA;
        int fragmentB;
        int element;
    };

    struct Batch {
        int row;
        int column;
        std::vector<Source> sources; ///< By row vector, then column, then place in the vector.
    };

    int width = 0;            ///< Consecutive rows in a vector.
    std::vector<int> rows;    ///< Where each vector starts, from the batch's first row.
    std::vector<int> columns; ///< From the batch's first column.
    std::vector<Batch> batches;
    ThreadMap firstRow; ///< The lane's own first element, within the macro tile.
    ThreadMap firstColumn;

    int vectors() const { return static_cast<int>(rows.size() * columns.size()); }
    /// Of a batch's values, in the order of its sources.
    int rowOf(int value) const { return rows[value / width / columns.size()] + value % width; }
    int columnOf(int value) const { return columns[value / width % columns.size()]; }
};

/// A lane's first element of the current batch, within the macro tile.
struct BatchOrigin {
    Reg row;
    Reg column;
};

StorePlan planStores(const Solution& solution);

} // namespace kernelpin::kernel
