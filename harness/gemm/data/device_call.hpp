#pragma once

#include "harness/gemm/data/arguments.hpp"
#include "harness/gemm/data/device_problem.hpp"

#include <deque>

namespace kernelpin::gemm {

/// The GEMMs of one launch, which are several in a grouped call, and their arguments.
class DeviceCall {
public:
    /// An element of one member's output.
    struct Lock {
        std::size_t member = 0;
        Element element;
    };

    DeviceCall(const Contract& contract, const Launch& launch);

    /// Without those that are empty.
    const std::deque<DeviceProblem>& members() const { return members_; }
    const DeviceProblem& first() const { return members_.front(); }

    /// Fresh memory, in which `locked` cannot be stored to.
    emulator::DeviceMemory upload(const std::optional<Lock>& locked = std::nullopt) const;
    /// A runtime copies only the bytes that the kernel's metadata lists. The others stay poison.
    void uploadForHelper(emulator::DeviceMemory& memory, Recipient role, const toolchain::Metadata& metadata) const;

private:
    std::vector<Member> allMembers() const;

    std::deque<DeviceProblem> members_;
};

} // namespace kernelpin::gemm
