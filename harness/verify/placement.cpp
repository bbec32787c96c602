#include "harness/verify/placement.hpp"

#include <algorithm>

namespace kernelpin::verify {
namespace {

constexpr std::uint64_t fourGibibytes = std::uint64_t{1} << 32;
/// What the runs of one tile span in a far tensor: under the 2 GiB that a kernel's 32-bit offsets must reach.
constexpr std::uint64_t farTileBytes = 0x7000'0000;
/// Tensors lie this far apart, in the upper half of a 47-bit address space, as a driver would put them.
constexpr std::uint64_t firstSlot = 0x5A5A * fourGibibytes;
constexpr std::uint64_t slotBytes = 0x133 * fourGibibytes;

/// One dimension of a matrix in memory.
struct Axis {
    std::uint64_t length = 1;
    Extent extent;
};

class Placer {
public:
    Placer(const Contract& contract, const Launch& launch) : contract_(contract), launch_(launch) {}

    /// `depthAlongRuns` is absent for a matrix with no K dimension.
    Layout matrix(NumberType type, const Axis& along, const Axis& across, bool far,
                  std::optional<bool> depthAlongRuns = std::nullopt) {
        const std::uint64_t elementBytes = formatOf(type).bytes;
        const std::uint64_t multiple = along.extent.multiple;
        // No two tensors have the same padding, so that a stride taken from the wrong one shows.
        const std::uint64_t padding = launch_.spacing == Spacing::Dense ? 0 : (slot_ + 1) * multiple;
        std::uint64_t leading = along.length + padding;
        if (far) {
            leading += farTileBytes / (across.extent.tile * elementBytes * multiple) * multiple;
        }
        std::uint64_t batchStride = launch_.size.batch == 1 && far ? 0 : leading * across.length + padding;
        if (launch_.spacing == Spacing::FarBatches) {
            batchStride = farStride(multiple);
        }
        const std::uint64_t elements =
            across.length == 0 ? 0
                               : (launch_.size.batch - 1) * batchStride + (across.length - 1) * leading + along.length;

        std::uint64_t beforeLine = multiple;
        if (depthAlongRuns && launch_.crossingTrip != 0) {
            beforeLine = launch_.crossingTrip * (*depthAlongRuns ? along.extent.tile : across.extent.tile * leading);
        }
        return {.type = type,
                .base = nextLine() - beforeLine * elementBytes % fourGibibytes,
                .bytes = elements * elementBytes,
                .leading = static_cast<std::uint32_t>(leading),
                .batchStride = static_cast<std::uint32_t>(batchStride)};
    }

    /// An input: `depthAlongRuns` says whether K is its contiguous dimension.
    Layout input(NumberType type, const Axis& free, const Axis& depth, bool depthAlongRuns, bool far) {
        Layout layout = depthAlongRuns ? matrix(type, depth, free, far, true) : matrix(type, free, depth, far, false);
        layout.base = launch_.readsAB() ? layout.base : 0;
        return layout;
    }

    /// The last batch has its padding too, because TensileLite's kernels load a whole stride of a bias.
    Layout vector(NumberType type, const Matrix& values) {
        constexpr std::uint64_t padding = 3;
        const std::uint64_t elementBytes = formatOf(type).bytes;
        const std::uint64_t line = nextLine();
        if (values.empty()) {
            return {.type = type};
        }
        const bool far = contract_.strict && launch_.spacing == Spacing::FarBatches;
        const std::uint64_t stride = values.batches == 1 ? 0 : (far ? farStride(1) : values.rows + padding);
        return {.type = type,
                .base = line - elementBytes,
                .bytes = std::max(values.batches * stride, values.rows) * elementBytes,
                .batchStride = static_cast<std::uint32_t>(stride)};
    }

    std::uint64_t nextLine() { return firstSlot + slot_++ * slotBytes; }

private:
    /// So near to 2^32 elements that adding any offset within a batch carries.
    std::uint64_t farStride(std::uint64_t multiple) const { return (UINT32_MAX - slot_) / multiple * multiple; }

    const Contract& contract_;
    const Launch& launch_;
    std::uint64_t slot_ = 0;
};

} // namespace

Placement place(const Contract& contract, const Launch& launch, const Operands& operands) {
    constexpr std::uint64_t argumentAlignment = 16;
    const Axis m{launch.size.m, contract.m};
    const Axis n{launch.size.n, contract.n};
    const Axis k{launch.size.k, contract.k};
    const bool farAlongN = launch.spacing == Spacing::FarAlongN;

    Placer placer(contract, launch);
    Placement placement{
        .a = placer.input(contract.typeA, m, k, contract.transposeA, launch.spacing == Spacing::FarAlongM),
        .b = placer.input(contract.typeB, n, k, !contract.transposeB, farAlongN),
        .c = placer.matrix(contract.typeD, m, n, farAlongN),
        .d = placer.matrix(contract.typeD, m, n, farAlongN),
        .bias = placer.vector(launch.biasType, operands.bias),
        .scaleAlphaVec = placer.vector(contract.typeCompute, operands.scaleAlphaVec),
        .scaleA = placer.vector(contract.typeCompute, operands.scaleA),
        .scaleB = placer.vector(contract.typeCompute, operands.scaleB),
        .scaleC = placer.vector(contract.typeCompute, operands.scaleC),
        .scaleD = placer.vector(contract.typeCompute, operands.scaleD),
        .arguments = placer.nextLine() - argumentAlignment,
    };
    placement.a.transposed = contract.transposeA;
    placement.b.transposed = contract.transposeB;
    if (launch.beta == Beta::InPlace) {
        placement.c = placement.d;
    } else if (launch.beta == Beta::ZeroNoC) {
        placement.c.base = 0;
    }
    return placement;
}

} // namespace kernelpin::verify
