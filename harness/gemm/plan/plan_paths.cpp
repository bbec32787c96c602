// TensileLite writes its epilogue out once for each kind of tile, and its edge code once for each place of the edge.
// These launches take each copy.
#include "harness/gemm/plan/planner.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using enum Rest;

struct Copy {
    std::string_view name;
    Shape shape;
    Alpha alpha;
    Beta beta;
};

/// A tile that is cut only along N may keep its wide stores.
/// The last is the end of the K loop, which has stores of its own where nothing need be scaled, added or masked.
constexpr std::array pathCopies{
    Copy{"beta", {{1, Most}, {1}, {0, Some}}, Alpha::General, Beta::General},
    Copy{"beta-0", {{1, Most}, {1}, {0, Some}}, Alpha::General, Beta::Zero},
    Copy{"n-edge-beta", {{1}, {0, Most}, {0, Some}}, Alpha::General, Beta::General},
    Copy{"n-edge-beta-0", {{1}, {0, Most}, {0, Some}}, Alpha::General, Beta::Zero},
    Copy{"plain", {{1}, {1}, {2}}, Alpha::One, Beta::Zero},
};

/// A load that would cross the edge is moved back, and the results are moved to make up for it. There is code for each
/// remainder and each register that the edge may fall in. One remainder shows which places have code of their own.
void addShiftsAlong(Planner& planner, std::string_view name, std::uint32_t Size::* dimension, const Extent& extent) {
    constexpr std::uint32_t mostPlaces = 128;
    const std::uint32_t width = extent.minimum; // Of a load.
    if (extent.multiple >= width) {
        return;
    }
    const std::uint32_t step = width * Extent{.tile = mostPlaces * width}.tilesOver(extent.tile);
    for (std::uint32_t rest = extent.multiple; rest < width; rest += extent.multiple) {
        for (std::uint32_t place = 0; place < extent.tile; place += step) {
            Launch launch{.name = fmt::format("{}-{}", name, place + rest),
                          .size = planner.sizeOf({{1}, {1}, {0, Least}}),
                          .beta = Beta::ZeroNoC,
                          .nullBias = true,
                          .nullScales = true};
            launch.size.*dimension = (place == 0 ? extent.tile : place) + rest;
            if (rest != extent.multiple) {
                launch.follows = planner.nameOf(fmt::format("{}-{}", name, place + extent.multiple));
            }
            planner.add(std::move(launch));
        }
    }
}

/// The sum of the slices is unrolled for the first factors, and has a loop for the rest.
void addFactors(Planner& planner, const Copy& copy) {
    constexpr std::uint32_t mostUnrolled = 16;
    const auto nameOf = [&](std::uint32_t factor) { return fmt::format("by-{}-{}", factor, copy.name); };
    const auto add = [&](std::uint32_t factor, std::string leader) {
        planner.add(copy.shape, {.name = nameOf(factor),
                                 .alpha = copy.alpha,
                                 .beta = copy.beta,
                                 .ordering = {.split = factor},
                                 .follows = std::move(leader)});
    };
    for (std::uint32_t factor = 2; factor <= mostUnrolled + 2; ++factor) {
        add(factor, factor == 2 ? "" : planner.nameOf(nameOf(factor - 1)));
    }
    add(2 * mostUnrolled + 3, "");
}

/// Each copy works out its own coordinates and the limits of its vectors. These pass 2^16, and 2^24 bytes where a tile
/// of such lines still spans well under 2 GiB.
void addLongSizes(Planner& planner, const Copy& copy) {
    const Contract& contract = planner.contract();
    if (!contract.promises.workOrder || contract.streamK || planner.splits()) {
        return;
    }
    constexpr std::uint32_t longest = 17U << 18;
    constexpr std::uint32_t mostInATile = 1U << 27;
    constexpr std::uint32_t mostTilesAlongY = 60'001;
    const std::uint32_t length =
        std::min(longest, mostInATile / std::max({contract.m.tile, contract.n.tile, contract.k.tile}));
    const auto add = [&](std::string_view what, Span Shape::* dimension, std::uint32_t tiles) {
        Shape shape = copy.shape;
        (shape.*dimension).whole = tiles;
        shape.batch = 2;
        planner.addForEachVectorDimension(shape, {.name = fmt::format("{}-{}", what, copy.name),
                                                  .alpha = copy.alpha,
                                                  .beta = copy.beta,
                                                  .spacing = Spacing::Dense,
                                                  .scope = Scope::LastTiles});
    };
    add("long-m", &Shape::m, length / contract.m.tile);
    add("long-n", &Shape::n, std::min(length / contract.n.tile, mostTilesAlongY));
}

/// Only the size keeps these out of the stores at the end of the K loop.
void addNearlyPlain(Planner& planner) {
    const Contract& contract = planner.contract();
    const auto add = [&](std::string name, Size size) {
        planner.add({.name = std::move(name), .size = size, .alpha = Alpha::One, .beta = Beta::Zero});
    };
    const Size whole = planner.sizeOf(pathCopies.back().shape);
    add("plain-but-k", {whole.m, whole.n, 1, whole.k + 1});
    add("plain-but-m", {whole.m + 1, whole.n, 1, whole.k});
    add("plain-but-n", {whole.m, whole.n + 1, 1, whole.k});
    add("plain-but-half-k", {whole.m, whole.n, 1, whole.k + contract.k.tile / 2});
    add("plain-but-half-m", {whole.m + contract.m.tile / 2, whole.n, 1, whole.k});
    add("plain-but-half-n", {whole.m, whole.n + contract.n.tile / 2, 1, whole.k});
}

/// TensileLite divides by a reciprocal in f32, and corrects the quotient where that falls short, as 41 / 41 does.
void addInexactQuotients(Planner& planner) {
    const Contract& contract = planner.contract();
    if (!contract.promises.workOrder || contract.streamK) {
        return;
    }
    constexpr std::uint32_t divisor = 41;
    const auto add = [&](std::string name, const Shape& shape, int mapping) {
        planner.add(shape, {.name = std::move(name),
                            .beta = Beta::ZeroNoC,
                            .spacing = Spacing::Dense,
                            .ordering = {mapping},
                            .scope = Scope::LastTiles});
    };
    constexpr int band = divisor;
    add("inexact-batch", {{divisor}, {1}, {0, Least}, 2}, 1);
    add("inexact-column", {{divisor}, {2}, {0, Least}}, 1);
    add("inexact-band", {{1}, {divisor, Least}, {0, Least}}, band);
    add("inexact-band-negative", {{divisor, Least}, {1}, {0, Least}}, -band);
    // The serial number of a tile within its band passes 2^16.
    constexpr std::uint32_t bandLength = 1700;
    add("wide-band", {{bandLength}, {divisor}, {0, Least}}, band);
}

/// Whether a NaN can reach, by way of a vector, a rounding that the kernel may do with integers.
bool roundsNanOfVectors(const Contract& contract) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const auto isNarrowed = [&](NumberType type) {
        return type != NumberType::F16 && formatOf(type).bytes < compute.bytes;
    };
    const NumberType typeE = contract.typeE.value_or(contract.typeD);
    return (contract.addsBias() || contract.scaleAlphaVec != Along::Nothing) && compute.hasNan() &&
           formatOf(contract.typeD).hasNan() && formatOf(typeE).hasNan() &&
           (isNarrowed(contract.typeD) || isNarrowed(typeE));
}

} // namespace

void addCopiesOfEpilogue(Planner& planner) {
    const Contract& contract = planner.contract();
    if (!contract.host || (planner.splits() && !contract.splitsBy(SplitAlgorithm::SingleKernel))) {
        return;
    }
    for (const Copy& copy : pathCopies) {
        const auto add = [&](std::string_view what, Launch launch) {
            launch.name = fmt::format("{}-{}", what, copy.name);
            launch.alpha = copy.alpha;
            launch.beta = copy.beta;
            planner.addForEachVectorDimension(copy.shape, launch);
        };
        for (const Activation activation : activationsOf(contract)) {
            add(nameOf(activation), {.activation = activation});
        }
        if (planner.splits() && copy.alpha != Alpha::One) {
            addFactors(planner, copy);
        }
        add("far", {.spacing = Spacing::FarAlongN});
        addLongSizes(planner, copy);
        if (roundsNanOfVectors(contract)) {
            // Only an f32 has the payload that carries into the sign.
            const bool takesF32 = std::ranges::count(contract.biasTypes, NumberType::F32) != 0;
            add("nan-vectors", {.values = Values::NanVectors, .keepsBiasType = takesF32});
        }
        for (const NumberType type : contract.addsBias() ? contract.biasTypes : std::vector<NumberType>()) {
            add(fmt::format("bias-{}", formatOf(type).name), {.biasType = type, .keepsBiasType = true});
        }
    }
    if (!planner.splits()) {
        addNearlyPlain(planner);
        addInexactQuotients(planner);
    }
}

void addShiftedEdges(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.host) {
        addShiftsAlong(planner, "shift-m", &Size::m, contract.m);
        addShiftsAlong(planner, "shift-n", &Size::n, planner.n());
    }
}

} // namespace kernelpin::gemm
