#pragma once

#include "harness/emulator/device_memory.hpp"
#include "harness/verify/placement.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace kernelpin::verify {

/// An element of D.
struct Element {
    std::size_t row = 0;
    std::size_t column = 0;
    std::size_t batch = 0;
};

/// Elements of D that are wrong in one way.
struct Mismatch {
    Finding finding; ///< With its kind, message and count.
    Element first;
};

/// A launch's operands and their place on the device.
class DeviceProblem {
public:
    DeviceProblem(const Contract& contract, const Launch& launch);

    const Operands& operands() const { return operands_; }
    const Placement& placement() const { return placement_; }

    /// Fresh memory. Only the elements of D can be stored to, less `locked`; padding and D itself are poison.
    emulator::DeviceMemory upload(const std::optional<Element>& locked = std::nullopt) const;

    /// The elements of D that were not stored, and those that differ from the reference.
    std::vector<Mismatch> compare(const emulator::DeviceMemory& memory) const;

    /// Sizes and values, for people.
    std::string describe() const;

private:
    const Contract& contract_;
    const Launch& launch_;
    Operands operands_;
    Placement placement_;
};

} // namespace kernelpin::verify
