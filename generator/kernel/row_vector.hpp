#pragma once

#include "generator/kernel/output_tile.hpp"
#include "generator/kernel/store_plan.hpp"

#include <functional>
#include <map>

namespace kernelpin::kernel {

/// Calls `emit` for each type, on a path that is taken if the bias type argument names it. The last is the default.
void forBiasType(Builder& b, const Entry& entry, std::span<const DataType> types,
                 const std::function<void(DataType)>& emit);

/// An argument with one value for each row of a side: the bias, the factors of alpha, or the scales of A or B. Its
/// descriptor lives for one batch only, since a kernel can have four of these and scalar registers are scarce.
class RowVector {
public:
    /// Emits the descriptor. With several types, the bias type argument picks one at run time.
    RowVector(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile, Argument pointer,
              Side side);

    /// The element for each value of a batch, in the compute type.
    std::vector<Reg> load(const StorePlan& plan, BatchOrigin origin);

private:
    /// Registers by distance from the lane's first row of the batch.
    using Elements = std::map<int, Reg>;

    Operand elementShift();
    void loadAs(DataType type, Reg firstRow, const Elements& elements);

    Builder& b_;
    const Entry& entry_;
    Side side_;
    std::optional<Reg> stride_;
    DataType compute_;
    std::vector<DataType> types_;
    Reg descriptor_;
};

} // namespace kernelpin::kernel
