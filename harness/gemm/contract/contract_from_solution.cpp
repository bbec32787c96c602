// What follows from a problem type and parameters, whether a logic file, a config or a name gave them.
#include "harness/gemm/contract/solution.hpp"

#include <fmt/core.h>
#include <numeric>
#include <set>

namespace kernelpin::gemm {
namespace {

/// TensileLite has a counter for each wave and batch of stores. This is more than any kernel has.
constexpr std::uint32_t countersPerTile = 4096;
constexpr std::uint32_t widestLoadBits = 128;
constexpr std::uint32_t sparseMultiple = 8;
constexpr std::uint32_t leastDepthOfSlice = 32; ///< MinKForGSU.
constexpr Ordering defaultOrdering{.workGroupMapping = 8, .staggerU = 32};

void settleSizes(const Parameters& parameters, Contract& contract) {
    contract.m = parameters.m;
    contract.n = parameters.n;
    contract.k = parameters.k;
    contract.limits = parameters.limits;
    const auto settleOperand = [&](std::size_t side, NumberType type, Extent& free, bool isFreeContiguous) {
        const NumberFormat& format = formatOf(type);
        Extent& contiguous = isFreeContiguous ? free : contract.k;
        contiguous.multiple = std::lcm(contiguous.multiple, format.elementsInWholeBytes());
        // Whole vectors are loaded along a contiguous M or N, so the host never gives a size below one.
        if (isFreeContiguous) {
            const std::uint32_t widest = std::bit_ceil(widestLoadBits / format.bits);
            free.minimum = std::max(free.minimum, parameters.readWidths.at(side).value_or(widest));
        }
    };
    settleOperand(0, contract.typeA, contract.m, !contract.transposeA);
    settleOperand(1, contract.typeB, contract.n, contract.transposeB);
    if (contract.features.sparse) {
        contract.k.multiple = std::lcm(contract.k.multiple, sparseMultiple);
    }
}

void settleScales(const Parameters& parameters, Contract& contract) {
    for (std::optional<BlockScaling>* scaling : {&contract.blockScalingA, &contract.blockScalingB}) {
        if (!scaling->has_value()) {
            continue;
        }
        if (!parameters.scaleOrder) {
            throw NotExecutable("nothing gives it an MXScaleFormat that the launcher models: NoSwizzle, HostPreSwizzle "
                                "or InMemorySwizzle");
        }
        (*scaling)->order = *parameters.scaleOrder;
        contract.k.multiple = std::lcm(contract.k.multiple, (*scaling)->block);
    }
}

void settleSplit(const Parameters& parameters, Host& host, Contract& contract) {
    host.takesUsersSplit &= !contract.features.amax; // The host refuses that pair.
    const auto isSplit = [](const Ordering& ordering) { return ordering.split > 1; };
    const bool comesSplit =
        parameters.orderings.empty() ? parameters.isAlwaysSplit : std::ranges::any_of(parameters.orderings, isSplit);
    const bool comesUnsplit = !std::ranges::all_of(parameters.orderings, isSplit);
    if (!parameters.algorithm || parameters.streamK || (!comesSplit && !host.takesUsersSplit)) {
        return;
    }
    const bool addsIntoD =
        parameters.algorithm == SplitAlgorithm::SingleBuffer && contract.typeD == contract.typeCompute;
    contract.split = {.algorithm = *parameters.algorithm,
                      .runsUnsplit = comesUnsplit || (host.takesUsersSplit && !parameters.isAlwaysSplit),
                      .countersPerTile = countersPerTile,
                      .leastDepth = addsIntoD ? 0 : leastDepthOfSlice,
                      .mostTiles = parameters.mostTiles};
    if (parameters.algorithm == SplitAlgorithm::SingleBuffer) {
        contract.followUps.push_back({.when = When::Before});
    }
    if (parameters.algorithm != SplitAlgorithm::SingleKernel && !addsIntoD) {
        contract.followUps.push_back({.when = When::After});
    }
}

void settleOrderings(const Parameters& parameters, Contract& contract) {
    contract.staggers = parameters.staggers;
    Ordering usual = defaultOrdering;
    usual.split = parameters.isAlwaysSplit ? 2 : 1;
    std::set<Ordering> distinct;
    for (Ordering ordering : parameters.orderings.empty() ? std::vector{usual} : parameters.orderings) {
        ordering.split = contract.split ? ordering.split : 1;
        if (!contract.staggers) {
            ordering.staggerU = ordering.staggerShift = ordering.staggerMapping = 0;
        }
        distinct.insert(ordering);
    }
    contract.orderings.assign(distinct.begin(), distinct.end());
}

} // namespace

Contract contractOf(const ProblemType& problem, const Parameters& parameters) {
    for (const std::string* unmodelled : {&problem.unmodelled, &parameters.unmodelled}) {
        if (!unmodelled->empty()) {
            throw NotExecutable(fmt::format("the launcher does not model {}", *unmodelled));
        }
    }
    Contract contract = problem.gemm;
    Host host = parameters.host;
    contract.calls = parameters.calls;
    contract.calls.withUserArguments = problem.takesUserArguments;
    if (!parameters.fusesActivation) { // Another kernel applies it.
        contract.activations = ActivationSet::None;
        contract.features.onlyActivation.reset();
    }
    settleSizes(parameters, contract);
    settleScales(parameters, contract);
    settleSplit(parameters, host, contract);
    contract.streamK = parameters.streamK;
    if (contract.streamK && contract.streamK->atomic) {
        contract.followUps.push_back({.when = When::Before});
    }
    settleOrderings(parameters, contract);
    contract.host = host;
    contract.allowances = tensileLiteAllowances;
    contract.policy = tensileLitePolicy;
    // Waves that share their lines of the summed operand may each put the same sums in LDS.
    contract.policy.forbidsEqualStores = !contract.summedOperand();
    return contract;
}

} // namespace kernelpin::gemm
