#pragma once

#include "generator/kernel/vocabulary.hpp"

namespace kernelpin::kernel {

/// Cuts a lane's results into batches of one shape, so that a single copy of the epilogue can loop over them.
/// Rows and columns are distances from the lane's own first element of D.
struct StorePlan {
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
};

StorePlan planStores(const Solution& solution);

} // namespace kernelpin::kernel
