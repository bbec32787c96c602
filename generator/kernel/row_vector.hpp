#pragma once

#include "generator/kernel/store_plan.hpp"
#include "generator/kernel/work_item.hpp"

namespace kernelpin::kernel {

/// An argument with one value for each row of D, which may be null: the bias, or the factors of alpha.
class RowVector {
public:
    /// Emits the descriptor. With several types, the bias type argument picks one at run time.
    RowVector(Builder& b, const Solution& solution, const Entry& entry, const WorkItem& work, Argument pointer,
              std::vector<DataType> types);

    void branchIfNull(Label target);
    /// The values for the rows of a batch, in the compute type.
    std::vector<Reg> load(const StorePlan& plan, Reg firstRow);

private:
    Operand elementShift();

    Builder& b_;
    const Entry& entry_;
    Argument pointer_;
    DataType compute_;
    std::vector<DataType> types_;
    Reg descriptor_;
};

} // namespace kernelpin::kernel
