#include "harness/gemm/data/device_call.hpp"

#include "harness/run/workload.hpp"

namespace kernelpin::gemm {
namespace {

using emulator::DeviceMemory;

/// `least` is the size that the metadata declares: a loader allots that much, whatever the host fills.
void mapArguments(DeviceMemory& memory, std::uint64_t address, std::span<const std::byte> bytes,
                  std::size_t least = 0) {
    mapArgumentBlock(memory, address, std::max(bytes.size(), least));
    memory.write(address, bytes);
}

} // namespace

DeviceCall::DeviceCall(const Contract& contract, const Launch& launch) {
    members_.emplace_back(contract, launch);
    for (const Launch& member : launch.laterMembers) {
        if (workgroupsOfMember(contract, member) != 0) {
            members_.emplace_back(contract, member);
        }
    }
}

std::vector<Member> DeviceCall::allMembers() const {
    static const Operands noOperands;
    static const Placement nullPointers;
    std::vector<Member> all{{first().launch(), first().operands(), first().placement()}};
    auto problem = members_.begin();
    for (const Launch& launch : first().launch().laterMembers) {
        if (workgroupsOfMember(first().contract(), launch) == 0) {
            all.push_back({launch, noOperands, nullPointers});
        } else {
            ++problem;
            all.push_back({launch, problem->operands(), problem->placement()});
        }
    }
    return all;
}

DeviceMemory DeviceCall::upload(const std::optional<Lock>& locked) const {
    DeviceMemory memory;
    for (std::size_t index = 0; index < members_.size(); ++index) {
        const bool isLocked = locked && locked->member == index;
        members_[index].upload(memory, isLocked ? std::optional(locked->element) : std::nullopt);
    }
    const Contract& contract = first().contract();
    const Launch& launch = first().launch();
    const Placement& placement = first().placement();
    const std::size_t declared = contract.host || contract.calls.grouped ? contract.kernargBytes : 0;
    if (launch.isGrouped()) {
        const GroupArguments arguments = packGroup(contract, allMembers());
        mapArguments(memory, placement.arguments, arguments.kernel, declared);
        mapArguments(memory, placement.followUpArguments, arguments.members);
        return memory;
    }
    mapArguments(memory, placement.arguments, packArguments(contract, launch, first().operands(), placement).bytes,
                 declared);
    if (!contract.followUps.empty()) {
        mapArguments(memory, placement.followUpArguments,
                     packArguments(contract, launch, first().operands(), placement, Recipient::FollowUp).bytes);
    }
    return memory;
}

void DeviceCall::uploadForHelper(DeviceMemory& memory, Recipient role, const toolchain::Metadata& metadata) const {
    const DeviceProblem& problem = first();
    const std::vector<std::byte> bytes =
        problem.launch().isGrouped()
            ? packGroup(problem.contract(), allMembers()).conversion
            : packArguments(problem.contract(), problem.launch(), problem.operands(), problem.placement(), role).bytes;
    const std::uint64_t address = problem.placement().argumentsOf(role);
    mapArgumentBlock(memory, address, std::max(metadata.kernargBytes, 1U));
    const auto copy = [&](std::size_t offset, std::size_t size) {
        const std::size_t end = std::min({offset + size, bytes.size(), std::size_t{metadata.kernargBytes}});
        if (offset < end) {
            memory.write(address + offset, std::span(bytes).subspan(offset, end - offset));
        }
    };
    for (const toolchain::Argument& argument : metadata.arguments) {
        copy(argument.offset, argument.valueKind.starts_with("hidden_") ? 0 : argument.size);
    }
    copy(0, metadata.arguments.empty() ? bytes.size() : 0);
}

} // namespace kernelpin::gemm
