#include "harness/gemm/plan/hosts_calls.hpp"

#include "harness/gemm/contract/fields.hpp"

#include <algorithm>

namespace kernelpin::gemm {
namespace {

bool isSplit(const Ordering& ordering) {
    return ordering.split > 1;
}

bool haveOneStagger(const Ordering& first, const Ordering& second) {
    return first.staggerU == second.staggerU && first.staggerShift == second.staggerShift &&
           first.staggerMapping == second.staggerMapping;
}

/// TensileLite makes one kernel for a solution with GroupedGemm and one without, unless it has one of these features,
/// for which a group has no arguments.
bool servesGroupsToo(const Contract& contract) {
    const Features& features = contract.features;
    return contract.batched && !contract.streamK && !contract.splitsBy(SplitAlgorithm::SingleBuffer) &&
           !features.sparse && !features.gradient && !features.amax && !features.stochasticRounding &&
           !features.pointerArrays && std::ranges::count(contract.host->slots, Field::BatchOffsetD, &Slot::field) == 0;
}

/// The metadata of a kernel that describes itself may claim no more than the struct can hold.
bool takesUsersStruct(const Contract& contract) {
    return contract.calls.withUserArguments &&
           (!contract.host || (usersStructLacks(contract).empty() && !contract.choosesVectorDimension() &&
                               !contract.features.onlyActivation));
}

} // namespace

Ordering passableOrdering(const Contract& contract, Ordering wanted, std::size_t turn) {
    const Host& host = *contract.host;
    const std::vector<Ordering>& shipped = contract.orderings;
    const Ordering own = shipped.empty() ? Ordering() : shipped[turn % shipped.size()];
    // A caller can ask for another split, mapping, XCC mapping and layout of slices, but not for another stagger.
    if ((host.isShipped || host.isHandWritten) &&
        std::ranges::none_of(shipped, [&](const Ordering& each) { return haveOneStagger(each, wanted); })) {
        wanted.staggerU = own.staggerU;
        wanted.staggerShift = own.staggerShift;
        wanted.staggerMapping = own.staggerMapping;
    }
    // A caller's 0 stands for the solution's own.
    if (!host.takesUsersMapping || wanted.workGroupMapping == 0) {
        wanted.workGroupMapping = own.workGroupMapping;
    }
    if (!host.takesUsersSplit && isSplit(wanted) && std::ranges::count(shipped, wanted.split, &Ordering::split) == 0) {
        const auto split = std::ranges::find_if(shipped, isSplit);
        wanted.split = split == shipped.end() ? 1 : split->split;
    }
    if (contract.convention.version == 0) {
        wanted.workGroupMapping = std::min(std::abs(wanted.workGroupMapping), UINT8_MAX);
        wanted.split = std::min<std::uint32_t>(wanted.split, UINT8_MAX);
    }
    if (contract.convention.version < 2) {
        wanted.splitCoalesced = wanted.splitRoundRobin = false;
        wanted.xcc = 1;
    }
    return wanted;
}

std::vector<Passing> groupedPassings(const Contract& contract, bool isSplit) {
    if (!contract.calls.grouped && !(contract.host && contract.host->hasGroupedEntry && servesGroupsToo(contract))) {
        return {};
    }
    // The user's struct has no workspace. Only a single-kernel split finds one by itself.
    const bool findsWorkspace = contract.splitsBy(SplitAlgorithm::SingleKernel) && contract.convention.headerWords == 4;
    if (takesUsersStruct(contract) && (!isSplit || findsWorkspace)) {
        return {Passing::BehindPointer, Passing::UserArguments};
    }
    return {Passing::BehindPointer};
}

Passing passingOf(const Contract& contract, const Launch& launch, std::size_t turn) {
    std::vector<Passing> passings =
        contract.calls.grouped ? groupedPassings(contract, isSplit(launch.ordering)) : std::vector<Passing>();
    if (contract.calls.single || passings.empty()) {
        passings.push_back(Passing::Inline);
    }
    return passings[turn / 2 % passings.size()]; // Kernarg preload is on at every other turn.
}

} // namespace kernelpin::gemm
