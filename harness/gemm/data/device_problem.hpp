#pragma once

#include "harness/emulator/device_memory.hpp"
#include "harness/gemm/data/transfer.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace kernelpin::gemm {

enum class Output {
    D,
    E,
    BiasTerms,    ///< D in the compute type. The host's reduction sums each row of it into the bias gradient.
    BiasGradient, ///< The sums of A or of those terms, as one column, or those of B, as one row.
    Amax,
};

std::string_view nameOf(Output output);

/// An element of an output. For amax, it is the element of D that should be the largest.
struct Element {
    Output output = Output::D;
    std::uint32_t row = 0;
    std::uint32_t column = 0;
    std::uint32_t batch = 0;
    bool isImaginary = false; ///< Which part of a complex element is meant.
};

/// A launch's operands and their place on the device.
class DeviceProblem {
public:
    DeviceProblem(const Contract& contract, const Launch& launch);

    const Contract& contract() const { return contract_; }
    const Launch& launch() const { return launch_; }
    const Excerpt& excerpt() const { return excerpt_; }
    const Operands& operands() const { return operands_; }
    const Placement& placement() const { return placement_; }

    /// Whether the launch is to store it.
    bool has(Output output) const;
    const Layout& layoutOf(Output output) const;
    Window windowOf(Output output) const;
    std::uint64_t addressOf(const Element& element) const;

    /// Maps all but the arguments. Of the tensors only the elements of outputs can be stored to, less `locked`. They
    /// start as poison, like padding and the workspace.
    void upload(emulator::DeviceMemory& memory, const std::optional<Element>& locked = std::nullopt) const;

    /// The flags or counters that start as zero, and must end so.
    std::vector<emulator::Piece> flagPieces() const;

private:
    /// Of scratch memory with an entry for each Stream-K workgroup, or else for each tile: those that the excerpt uses.
    std::vector<emulator::Piece> sharedPieces(std::uint64_t bytes, std::uint64_t bytesOfOne) const;
    void mapInputs(emulator::DeviceMemory& memory) const;
    void mapPointerArrays(emulator::DeviceMemory& memory) const;
    void mapOutput(emulator::DeviceMemory& memory, Output output, const std::optional<Element>& locked) const;
    void mapScratch(emulator::DeviceMemory& memory) const;

    const Contract& contract_;
    const Launch& launch_;
    Excerpt excerpt_;
    Operands operands_;
    Placement placement_;
    std::vector<ElementRun> ofHelpers_; ///< Their workgroups do not end where tiles do.
    Indices first_{0};
};

} // namespace kernelpin::gemm
