// The launches that make the host ask for each helper kernel that it can: by vector width, bias type, factor and size.
#include "harness/gemm/data/special_operands.hpp"
#include "harness/gemm/grid/helper_calls.hpp"
#include "harness/gemm/plan/planner.hpp"

#include <algorithm>
#include <fmt/core.h>
#include <numeric>
#include <set>

namespace kernelpin::gemm {
namespace {

using enum Rest;

/// The types in the helpers' names. A call with no bias still names one, of f32, so that name may have helpers of its
/// own.
std::vector<NumberType> biasTypesOf(const Contract& contract) {
    std::vector<NumberType> types = contract.bias == Along::Nothing ? std::vector<NumberType>() : contract.biasTypes;
    const auto namesF32 = [](const std::string& name) { return name.find("_BiasS") != std::string::npos; };
    const bool isNamed =
        contract.addsBias() && contract.helpers && std::ranges::any_of(contract.helpers->names, namesF32);
    if (types.empty() || (isNamed && std::ranges::count(types, NumberType::F32) == 0)) {
        types.push_back(NumberType::F32);
    }
    return types;
}

/// The least size from `from` up whose greatest divisor among 1, 2 and 4 is `width`, if the kernel claims one.
std::optional<std::uint32_t> rowsFor(std::uint32_t width, std::uint32_t from, const Extent& extent) {
    for (std::uint32_t step = 0; step < 4; ++step) {
        const std::uint32_t rows = fitted(from, extent) + step * extent.multiple;
        if (rows % width == 0 && (width == 4 || rows % (2 * width) != 0)) {
            return rows;
        }
    }
    return std::nullopt;
}

/// Each helper has its own code for the short cuts of alpha and beta, for NaN and for addresses, and a descriptor of
/// its own. `usual` makes the host ask for one, and so does any size with the same remainder of M and no fewer
/// elements.
void addCornersOf(Planner& planner, const Launch& usual, bool keepsNameWhenLarger) {
    const Contract& contract = planner.contract();
    const auto variant = [&](std::string_view what) {
        Launch launch = usual;
        launch.name += fmt::format("-{}", what);
        return launch;
    };
    Launch ones = variant("ones");
    ones.alpha = Alpha::One;
    ones.beta = Beta::One;
    planner.add(std::move(ones));

    const NumberFormat& output = formatOf(contract.typeD);
    const NumberFormat& compute = formatOf(contract.typeCompute);
    if (!compute.isInteger() && !output.isInteger() && !formatOf(contract.typeE.value_or(output.type)).isInteger()) {
        Launch nan = variant("nan");
        nan.beta = Beta::NotANumber;
        nan.alpha = contract.useBeta ? Alpha::General : Alpha::NotANumber;
        planner.add(std::move(nan));
        if (output.minExponent == compute.minExponent && !contract.losesSubnormalResults()) {
            Launch subnormal = variant("subnormal");
            subnormal.values = Values::Subnormal;
            planner.add(std::move(subnormal));
        }
    }
    if (!compute.isInteger() && showsLeastScalars(contract)) {
        Launch least = variant("near-0");
        least.size = {usual.size.m, usual.size.n * usual.size.batch, 1, 1};
        least.values = Values::Special;
        least.special = {.kind = Special::Kind::Scalars};
        planner.add(std::move(least));
    }
    if (!keepsNameWhenLarger) {
        return;
    }

    Launch far = variant("far");
    far.spacing = Spacing::FarAlongN;
    far.size.n = std::max(usual.size.n * usual.size.batch, planner.sizeOf({.n = {2, Least}}).n);
    far.size.batch = 1;
    planner.add(std::move(far));
    if (contract.batched) {
        // 27 * 45 = 19 * 64 - 1, so a wave's last vector is the first of the second batch.
        Launch seam = variant("seam");
        seam.size = {27 * std::gcd(usual.size.m, 4U), 45, 2, usual.size.k};
        planner.add(std::move(seam));
    }
    if (contract.streamK && usual.ordering.split > 1) {
        // The host slices only a few tiles, but those can hold over 2^16 elements.
        Launch batches = variant("batches");
        batches.size.batch = contract.batched ? (1U << 16) / (usual.size.m * usual.size.n) + 2 : 1;
        if (batches.size.batch > usual.size.batch) {
            planner.add(std::move(batches));
        }
        return;
    }
    const std::uint32_t fewRows = (usual.size.m - 1) % (4 * contract.m.multiple) + 1;
    if (contract.promises.workOrder && !contract.streamK) {
        // A wave's elements run on into the next column, which is over 2^24 bytes away.
        Launch wrapping = variant("wrapping");
        wrapping.size.m = fitted((1U << 24) / compute.bytes, {.multiple = 4 * contract.m.multiple}) + fewRows;
        wrapping.size.n = 2;
        wrapping.size.batch = 1;
        wrapping.spacing = Spacing::Dense;
        wrapping.scope = Scope::LastTiles;
        planner.add(std::move(wrapping));

        // Where batches are dense, an index that overflows into the column's gives the same address.
        Launch padded = variant("padded-batches");
        padded.size = {fewRows, 3, 70'001, usual.size.k};
        padded.flatGrid = true;
        padded.scope = Scope::LastTiles;
        if (usual.size.batch > 1) {
            planner.add(std::move(padded));
        }
    }
    // Only a few tiles of these run, so they are thin.
    const auto addLarge = [&](std::string_view what, std::uint32_t Size::* dimension, std::uint32_t step) {
        Launch large = variant(what);
        large.size.m = fewRows;
        large.size.n = fitted(dimension == &Size::m ? 19 : 3, planner.n()); // A batch then has over 2^24 elements.
        large.spacing = dimension == &Size::m && large.size.batch > 1 ? Spacing::FarBatches : Spacing::Dense;
        addGrown(planner, std::move(large), dimension, step);
    };
    addLarge("rows", &Size::m, 4 * contract.m.multiple);
    addLarge("columns", &Size::n, planner.n().multiple);
    if (usual.size.batch > 1) {
        addLarge("batches", &Size::batch, 1);
    }
}

class ConversionPlanner {
public:
    explicit ConversionPlanner(Planner& planner)
        : planner_(planner), contract_(planner.contract()), activations_(activationsOf(contract_)),
          biasTypes_(biasTypesOf(contract_)) {
        const std::vector<Activation> slopes = slopesOf(contract_);
        activations_.insert(activations_.begin(), slopes.begin(), slopes.end());
        if (!forcedActivation(contract_)) {
            activations_.insert(activations_.begin(), Activation::None);
        }
    }

    void addAll() {
        for (const std::uint32_t width : {1U, 2U, 4U}) {
            for (const std::uint32_t factor : factors()) {
                addVariants(width, factor);
            }
            addGroup(width);
        }
    }

private:
    /// The least and the greatest that each name serves, and one beyond the last name.
    std::set<std::uint32_t> factors() const {
        constexpr std::uint32_t mostFactor = 64;
        const std::uint32_t greatest = std::min(contract_.helpers->greatestFactor, mostFactor);
        std::set<std::uint32_t> factors{2, greatest + 1};
        for (std::uint32_t power = 4; power <= greatest; power *= 2) {
            factors.insert({power / 2 + 1, power});
        }
        return factors;
    }

    /// Any size that is small enough has no vectors.
    Size smallSize() const {
        return {fitted(23, contract_.m), fitted(7, planner_.n()), 1, planner_.sizeOf({.k = {0, Some}}).k};
    }

    /// Just large enough for vectors. The last workgroup is not full, and one has elements of two batches.
    std::optional<Size> sizeFor(std::uint32_t width) const {
        Size size = planner_.sizeOf({.k = {0, Some}, .batch = contract_.summedOperand() ? 1U : 2U});
        const auto rows = rowsFor(width, std::clamp(contract_.m.tile, 16U, 128U) - 3, contract_.m);
        if (!rows) {
            return width == 1 ? std::optional(smallSize()) : std::nullopt;
        }
        size.m = *rows;
        size.n = mostForScalarConversion / size.m / size.batch + 1;
        return size;
    }

    /// At the least factor, each bias type meets each activation, both kinds of beta and each vector dimension. The
    /// other factors differ only in their sums.
    void addVariants(std::uint32_t width, std::uint32_t factor) {
        const std::size_t types = biasTypes_.size();
        const std::size_t count = types * (factor == 2 ? std::max<std::size_t>(activations_.size(), 2) : 1);
        for (std::size_t index = 0; index < count; ++index) {
            const std::size_t round = index / types;
            const std::optional<Size> size = width == 1 && round > 0 ? smallSize() : sizeFor(width);
            if (!size) {
                return;
            }
            const bool isOddRound = round % 2 == 1;
            Launch launch{.name = fmt::format("conversion-{}-by-{}-{}", width, factor, index),
                          .size = *size,
                          .beta = isOddRound ? Beta::ZeroNoC : Beta::General,
                          .ordering = {.split = factor},
                          .activation = activations_[round % activations_.size()],
                          .biasType = biasTypes_[index % types],
                          .keepsBiasType = true};
            launch.size.k += factor > 2 ? (factor - 1) * contract_.k.tile : 0; // No slice is empty.
            planner_.alongNFromNowOn(isOddRound);
            planner_.add(launch);
            planner_.alongNFromNowOn(std::nullopt);
            if (round == 0 && factor == 2) {
                addCornersOf(planner_, launch, rowsFor(width, 1, contract_.m).has_value());
            }
            if (index == 0 && factor == 2 && contract_.sumsD()) {
                // With no bias, the host asks for a conversion that keeps no terms.
                Launch plain = launch;
                plain.name += "-no-bias";
                plain.nullBias = true;
                addCornersOf(planner_, plain, rowsFor(width, 1, contract_.m).has_value());
            }
            if (index == 0 && (factor == 2 || contract_.sumsD())) {
                addWithOtherPointers(launch);
            }
        }
    }

    void addWithOtherPointers(Launch launch) {
        const std::string name = launch.name;
        if (launch.ordering.split == 2 && contract_.convention.passesBatchOffsets && contract_.batched &&
            contract_.calls.single && !contract_.addsAtomically()) {
            launch.name = name + "-pointers";
            planner_.passFromNowOn(Passing::PointerArrays);
            planner_.add(launch);
            planner_.passFromNowOn(std::nullopt);
        }
        launch.name = name + "-null";
        launch.beta = Beta::InPlace;
        launch.nullBias = launch.nullScales = true;
        planner_.add(std::move(launch));
    }

    /// The elements of all its GEMMs count together.
    void addGroup(std::uint32_t width) {
        const std::optional<Size> size = sizeFor(width);
        if (contract_.calls.grouped && size) {
            planner_.addGroup({.name = fmt::format("conversion-{}-group", width), .size = {size->m, 1, 1, size->k}},
                              {{.size = {size->m, 0, 1, size->k}}, {.size = *size, .beta = Beta::Zero}});
        }
    }

    Planner& planner_;
    const Contract& contract_;
    std::vector<Activation> activations_;
    std::vector<NumberType> biasTypes_;
};

/// It has a name for each bias type, unless it only fills the workspace. The host passes no stride along a dimension
/// of size 1.
void addBetaOnly(Planner& planner) {
    const Contract& contract = planner.contract();
    const std::vector<NumberType> types = biasTypesOf(contract);
    for (const NumberType type : types) {
        const Shape shape{{0, Most}, {0, Some}, {0, Some}, 3};
        const Launch launch{.name = fmt::format("beta-only-{}", formatOf(type).name),
                            .size = planner.sizeOf(shape),
                            .biasType = type,
                            .keepsBiasType = true};
        planner.addForEachVectorDimension(shape, launch);
        if (!contract.helpers->addsIntoWorkspace && types.size() > 1) {
            addCornersOf(planner, launch, true);
        }
    }
    planner.add({{1, Some}, {0, Least}, {0, Some}}, {.name = "beta-only-column"});
}

/// Slices of equal and unequal length, with and without the tail, under each mapping and a stagger.
void addSlicesOfStreamK(Planner& planner) {
    const Contract& contract = planner.contract();
    planner.add({{1, Most}, {1, Least}, {10, Some}, 2},
                {.name = "sliced", .ordering = {-2, 4, 0, 4, 3}, .crossingTrip = 5});
    planner.add({{1}, {1}, {8}}, {.name = "sliced-evenly", .beta = Beta::Zero, .ordering = {1, 2, 0, 4, 4}});
    planner.add({{2, Least}, {0, Some}, {6, Least}},
                {.name = "sliced-finely", .ordering = {.split = 7, .xcc = contract.mapsXcc ? 2U : 1U, .xccGroup = 8}});
    planner.add({{0, Some}, {0, Some}, {4}},
                {.name = "sliced-alpha-0", .alpha = Alpha::Zero, .ordering = {.split = 2}});
    planner.add({{1, Least}, {0, Least}, {4, Some}},
                {.name = "sliced-far", .spacing = Spacing::FarAlongM, .ordering = {.split = 2}, .crossingTrip = 3});
}

} // namespace

void addHelpersOfSplit(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.helpers && contract.addsAtomically()) {
        addBetaOnly(planner);
    }
    // What DebugStreamK leaves of a tile is known only for a fix-up.
    if (!contract.hasConversionKernel() ||
        (contract.streamK && (contract.streamK->omitsFixUp || contract.streamK->omitsPartialWrites))) {
        return;
    }
    if (contract.streamK) {
        addSlicesOfStreamK(planner);
    }
    ConversionPlanner(planner).addAll();
}

void addReductions(Planner& planner) {
    const Contract& contract = planner.contract();
    if (!contract.helpers || !contract.sumsD()) {
        return;
    }
    // Each has a column more than its tile where it can, and the last two several trips.
    std::vector<std::uint32_t> widths{columnsOfLargeReduction + 13, 3 * columnsOfWideReduction + 13};
    for (std::uint32_t columns = columnsOfWideReduction - 1; columns != 0; --columns) {
        widths.push_back(columns);
    }
    std::set<std::string> names;
    for (const NumberType type : contract.biasTypes) {
        for (const std::uint32_t width : widths) {
            Launch launch{.size = {1, fitted(width, planner.n()), 1, 0},
                          .alpha = Alpha::Zero,
                          .beta = Beta::ZeroNoC,
                          .spacing = Spacing::Dense,
                          .biasType = type,
                          .keepsBiasType = true,
                          .nullScales = true,
                          .onlyReduces = true};
            const HelperCall call = helperCallsOf(contract, launch).back();
            if (names.insert(call.name).second) {
                launch.name = fmt::format("reduction-{}-{}", formatOf(type).name, launch.size.n);
                launch.size.m = fitted(call.share + 3, contract.m); // The last workgroup's vector is cut.
                if (contract.promises.workOrder) {
                    addGrown(planner, std::move(launch), &Size::m, call.share * contract.m.multiple);
                } else {
                    planner.add(std::move(launch));
                }
            }
        }
    }
}

} // namespace kernelpin::gemm
