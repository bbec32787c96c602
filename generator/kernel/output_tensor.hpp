#pragma once

#include "generator/kernel/conversion.hpp"
#include "generator/kernel/output_window.hpp"

namespace kernelpin::kernel {

/// An output: converts a batch of results to the tensor's type, and stores it.
class OutputTensor {
public:
    /// Emits the descriptor and the constants.
    OutputTensor(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                 const StorePlan& plan, Output output);

    /// `vectors`, a tuple for each of the plan's, are lost.
    void store(const BatchPlace& place, std::span<const Reg> vectors);
    /// The same, but `vectors` are kept.
    void storeCopy(const BatchPlace& place, std::span<const Reg> vectors);

private:
    void storePacked(const BatchPlace& place, std::span<const Reg> packed);

    Builder& b_;
    bool adds_;
    OutputWindow window_;
    bool converts_;
    Narrowing narrowing_;
};

} // namespace kernelpin::kernel
