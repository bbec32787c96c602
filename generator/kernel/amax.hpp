#pragma once

#include "generator/kernel/output_window.hpp"

namespace kernelpin::kernel {

/// OutputAmaxD: the largest magnitude among the results of all workgroups. A NaN is passed over.
class Amax {
public:
    /// Emits each lane's maximum so far, which is zero.
    Amax(Builder& b, const Solution& solution, const OutputTile& outputTile);

    /// Takes in those values of a batch that lie within D.
    void take(const StorePlan& plan, const BatchPlace& place, std::span<const Reg> values);

    /// Every wave of the workgroup must come here. The last workgroup to do so stores the result.
    void deliver(const Entry& entry);

private:
    void keepGreater(Reg other) { b_.emit(Op::VMaxF32, {greatest_, other, greatest_}); }
    /// Gives every lane the maximum of its wave. `slot` is the lane's own word of LDS.
    void foldLanes(Reg slot);
    /// As element `index` of the tensor. Only lane 0 is in range.
    void store(const Entry& entry, Argument pointer, Operand index, Reg offset);
    void readWorkspace(const Entry& entry, Reg count, Reg offset);

    Builder& b_;
    const Solution& solution_;
    const OutputTile& outputTile_;
    DataType type_;
    Reg greatest_;
};

} // namespace kernelpin::kernel
