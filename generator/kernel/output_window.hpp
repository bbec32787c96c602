#pragma once

#include "generator/kernel/edge_guard.hpp"
#include "generator/kernel/memory_access.hpp"
#include "generator/kernel/store_plan.hpp"
#include "generator/kernel/tensor_window.hpp"

#include <functional>
#include <map>

namespace kernelpin::kernel {

enum class Output {
    C,
    D,
    E,
    BiasTerms, ///< A dense copy of D in the compute type, whose rows the host's reduction sums.
};

/// The rows that a lane's batch spans if M ends inside a vector, and otherwise 0. Nothing, if M is asserted not to.
std::optional<Reg> raggedReach(Builder& b, const Solution& solution, const OutputTile& outputTile,
                               const StorePlan& plan);

/// The elements of so many matrices of M x N, as a pair of registers.
Reg denseElements(Builder& b, const Entry& entry, Reg matrices);

/// Where a lane's batch lies in the tile. C, D and E share it.
struct BatchPlace {
    /// Emits the guard of the rows, and its mask for the lane's first. `reach` is from raggedReach.
    BatchPlace(Builder& b, const OutputTile& outputTile, BatchOrigin first, std::optional<Reg> reach);

    BatchOrigin origin;
    EdgeGuard edge;
    std::optional<Reg> cutLanes; ///< Those that may have a vector which the edge of M cuts.
};

/// The workgroup's tile of C, D or E. Columns beyond N fail the range check; rows beyond M are masked.
class OutputWindow {
public:
    /// `count` rows of the batch's vector `vector`, from its row `first` on.
    struct Piece {
        int vector;
        int first;
        int count;
        Address address;
    };
    using Access = std::function<void(const Piece&)>;

    /// Emits the descriptor.
    OutputWindow(Builder& b, const Solution& solution, const Entry& entry, const OutputTile& outputTile,
                 const StorePlan& plan, Output output);

    Reg descriptor() const { return descriptor_; }
    DataType type() const { return tensor_.type; }
    int elementBytes() const { return bytes_; }
    ir::CachePolicy cache() const { return {static_cast<std::uint8_t>(tensor_.cacheHints)}; }

    /// Calls `access` for each piece of a batch, and then `finish`. Where the edge of M can cut a vector, this happens
    /// on two paths: one for whole vectors, and one for pieces that no edge can cut. A wave takes the second only for a
    /// batch that lies on the edge.
    void forEachPiece(const BatchPlace& place, const Access& access, const std::function<void()>& finish);

private:
    struct Tensor {
        TensorArguments arguments;
        DataType type;
        int cacheHints;
    };

    static Tensor tensorOf(const Solution& solution, Output output);
    void walk(int count, Reg start, EdgeGuard edge, const Access& access);

    Builder& b_;
    const StorePlan& plan_;
    Tensor tensor_;
    int bytes_;
    int rowMultiple_;
    Reg descriptor_;
    Reg leadingBytes_;
    std::map<int, Reg> columnSteps_; ///< In bytes, by number of columns.
};

} // namespace kernelpin::kernel
