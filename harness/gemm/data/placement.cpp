#include "harness/gemm/data/placement.hpp"

#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/data/swizzle.hpp"
#include "harness/gemm/grid/grid.hpp"

#include <algorithm>
#include <numeric>

namespace kernelpin::gemm {
namespace {

constexpr std::uint64_t fourGibibytes = std::uint64_t{1} << 32;
/// Tensors lie this far apart, in the upper half of a 47-bit address space, as a driver would put them.
constexpr std::uint64_t firstSlot = 0x5A5A * fourGibibytes;
constexpr std::uint64_t slotBytes = 0x133 * fourGibibytes;
/// The tensors of a grouped call share their slots.
constexpr std::uint64_t memberBytes = slotBytes / fourGibibytes / mostMembers * fourGibibytes;

// A host pre-swizzle stores tiles of scales, each for two 16-row instructions along M or N and two of 4 blocks along K.
constexpr std::uint64_t rowsOfInstruction = 16;
constexpr std::uint64_t instructionBlocks = 4;
constexpr std::uint64_t swizzleRows = 2 * rowsOfInstruction;
constexpr std::uint64_t swizzleBlocks = 2 * instructionBlocks;
constexpr std::uint64_t preSwizzleAlignment = 16;
/// An in-memory swizzle groups the scales of this many elements.
constexpr std::uint32_t swizzleDepth = 128;

std::uint64_t roundedUp(std::uint64_t value, std::uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// One dimension of a matrix in memory.
struct Axis {
    std::uint64_t length = 1;
    Extent extent;
    bool isDepth = false;
};

struct TensorShape {
    NumberType type = NumberType::F32;
    Axis along; ///< The contiguous dimension.
    Axis across;
    std::uint64_t span = 0;    ///< In a far tensor, the lines of a tile span just under so many bytes.
    std::uint32_t leading = 0; ///< 0: as the launch's spacing has it.
    Batching batching = Batching::Apart;
    bool shiftsRing = false;
};

class Placer {
public:
    Placer(const Contract& contract, const Launch& launch) : contract_(contract), launch_(launch) {}

    Layout matrix(const TensorShape& shape) {
        const NumberFormat& format = formatOf(shape.type);
        const Axis& along = shape.along;
        const Axis& across = shape.across;
        const std::uint64_t multiple = along.extent.multiple;
        const std::uint64_t alignment =
            shape.shiftsRing ? std::lcm(multiple, contract_.ringShift->lineElements) : multiple;
        std::uint64_t leading = roundedUp(leadingOf(shape), format.elementsInWholeBytes());
        std::uint64_t batchStride = leading * across.length + paddingOf(multiple);
        batchStride = shape.shiftsRing ? roundedUp(batchStride, alignment) : batchStride;
        if (launch_.spacing == Spacing::FarBatches) {
            batchStride = farStride(alignment);
        } else if (shape.batching == Batching::Shared ||
                   (launch_.size.batch == 1 && (shape.span != 0 || batchStride > UINT32_MAX))) {
            batchStride = 0;
        } else if (shape.batching == Batching::Sliding) {
            batchStride = leading;
        } else if (shape.batching == Batching::Interleaved) {
            batchStride = leading;
            leading *= launch_.size.batch;
        }
        if (std::max(leading, batchStride) > UINT32_MAX) {
            throw NotExecutable("a stride at this size does not fit in 32 bits");
        }
        const std::uint64_t elements =
            across.length == 0 ? 0
                               : (launch_.size.batch - 1) * batchStride + (across.length - 1) * leading + along.length;

        std::uint64_t beforeLine = alignment;
        if ((along.isDepth || across.isDepth) && launch_.crossingTrip != 0) {
            beforeLine = launch_.crossingTrip * (along.isDepth ? along.extent.tile : across.extent.tile * leading);
            beforeLine = shape.shiftsRing ? roundedUp(beforeLine, alignment) : beforeLine;
        }
        return {.type = shape.type,
                .base = nextLine() - format.bytesOf(beforeLine) % fourGibibytes,
                .bytes = checked(format.bytesOf(elements)),
                .leading = static_cast<std::uint32_t>(leading),
                .batchStride = static_cast<std::uint32_t>(batchStride)};
    }

    /// A tensor that is read only if A and B are. `shape` has K across its runs, unless this swaps the axes.
    Layout input(TensorShape shape, bool depthAlongRuns) {
        if (depthAlongRuns) {
            std::swap(shape.along, shape.across);
        }
        Layout layout = matrix(shape);
        layout.base = launch_.readsAB() ? layout.base : 0;
        return layout;
    }

    /// The leading dimension is that of the matrix before the host rearranged it, and a kernel has no use for it.
    Layout swizzled(const TensorShape& shape) {
        const NumberFormat& format = formatOf(shape.type);
        const std::uint64_t alignment = swizzledRun(shape.type);
        const std::uint64_t depth = swizzledDepth(shape.type, shape.across.length);
        const std::uint64_t elements = swizzledLines(shape.along.length) * depth;
        const bool isShared = shape.batching == Batching::Shared || launch_.size.batch == 1;
        const std::uint64_t stride =
            launch_.spacing == Spacing::FarBatches ? farStride(alignment) : elements + paddingOf(alignment);
        if (!isShared && stride > UINT32_MAX) {
            throw NotExecutable("a stride at this size does not fit in 32 bits");
        }
        const std::uint64_t leading = shape.across.length + paddingOf(shape.across.extent.multiple);
        const std::uint64_t beforeLine = swizzledLines(1) * launch_.crossingTrip * shape.across.extent.tile;
        const std::uint64_t base = nextLine() - format.bytesOf(roundedUp(beforeLine + 1, alignment));
        return {.type = shape.type,
                .base = launch_.readsAB() ? base : 0,
                .bytes = checked(format.bytesOf((isShared ? 0 : (launch_.size.batch - 1) * stride) + elements)),
                .leading = static_cast<std::uint32_t>(std::min<std::uint64_t>(leading, UINT32_MAX)),
                .batchStride = isShared ? 0 : static_cast<std::uint32_t>(stride),
                .swizzledDepth = depth};
    }

    /// `operand` is the shape of the tensor that they scale.
    ScaleLayout blockScales(const std::optional<BlockScaling>& scaling, const TensorShape& operand,
                            bool depthAlongRuns) {
        const Axis& free = operand.along;
        const bool isShared = operand.batching == Batching::Shared;
        if (!scaling) {
            return {};
        }
        const std::uint64_t blocks = scaling->blocksOver(launch_.size.k);
        ScaleLayout layout{.order = scaling->order,
                           .rows = static_cast<std::uint32_t>(free.length),
                           .runs = static_cast<std::uint32_t>(depthAlongRuns ? free.length : blocks),
                           .group = swizzleDepth / scaling->block};
        if (scaling->order == ScaleOrder::Plain) {
            const Axis depth{blocks, {.tile = scaling->blocksOver(contract_.k.tile)}, true};
            static_cast<Layout&>(layout) = input({scaling->type,
                                                  {free.length, {.tile = free.extent.tile}},
                                                  depth,
                                                  operand.span,
                                                  0,
                                                  isShared ? Batching::Shared : Batching::Apart},
                                                 depthAlongRuns);
        } else {
            placeSwizzled(layout, free.length, blocks, depthAlongRuns, isShared);
        }
        layout.type = scaling->type;
        layout.transposed = depthAlongRuns;
        return layout;
    }

    /// The last batch has its padding too, because TensileLite's kernels load a whole stride of a bias.
    Layout vector(NumberType type, const Matrix& values, std::uint64_t length, std::uint64_t batches = 1) {
        constexpr std::uint64_t padding = 3;
        const std::uint64_t elementBytes = formatOf(type).bytes;
        const std::uint64_t line = nextLine();
        if (values.empty()) {
            return {.type = type};
        }
        const bool far = contract_.promises.unusualArguments && launch_.spacing == Spacing::FarBatches;
        const std::uint64_t stride = batches == 1 ? 0 : (far ? farStride(1) : length + padding);
        // On the line, a pointer's low word is 0, which a careless test takes for null.
        return {.type = type,
                .base = line - (launch_.spacing == Spacing::Dense ? 0 : elementBytes),
                .bytes = std::max(batches * stride, length) * elementBytes,
                .batchStride = static_cast<std::uint32_t>(stride)};
    }

    /// A tensor with no padding.
    Layout dense(NumberType type, std::uint32_t rows, std::uint32_t columns = 1, std::uint32_t batches = 1) {
        const std::uint64_t elements = std::uint64_t{rows} * columns;
        if (elements > UINT32_MAX && batches > 1) {
            throw NotExecutable("a stride at this size does not fit in 32 bits");
        }
        return {.type = type,
                .base = nextLine() - formatOf(type).bytes,
                .bytes = checked(formatOf(type).bytesOf(elements * batches)),
                .leading = rows,
                .batchStride = batches == 1 ? 0 : static_cast<std::uint32_t>(elements)};
    }

    /// The members of a group have theirs side by side.
    Scratch scratch(std::uint64_t bytes, std::uint64_t alignment, std::uint64_t offset) {
        const std::uint64_t base = nextSlot() - alignment + offset;
        return {.base = bytes == 0 ? 0 : base, .bytes = checked(bytes)};
    }

    std::uint64_t nextLine() { return nextSlot() + launch_.member.index * memberBytes; }

private:
    std::uint64_t nextSlot() { return firstSlot + slot_++ * slotBytes; }

    static std::uint64_t checked(std::uint64_t bytes) {
        if (bytes > slotBytes - fourGibibytes) {
            throw NotExecutable("a tensor at this size takes more than a tebibyte");
        }
        return bytes;
    }

    /// No two tensors have the same padding, so that a stride taken from the wrong one shows.
    std::uint64_t paddingOf(std::uint64_t multiple) const {
        return launch_.spacing == Spacing::Dense ? 0 : (slot_ + 1) * multiple;
    }

    std::uint64_t leadingOf(const TensorShape& shape) const {
        if (shape.leading != 0) {
            return shape.leading;
        }
        const std::uint64_t multiple = shape.along.extent.multiple;
        std::uint64_t leading = shape.along.length + paddingOf(multiple);
        if (shape.span != 0) {
            const std::uint64_t lineBits = std::uint64_t{shape.across.extent.tile} * formatOf(shape.type).bits;
            const std::uint64_t most = std::min<std::uint64_t>(8 * (shape.span - 1) / lineBits, UINT32_MAX) / multiple;
            const std::uint64_t forRing = shape.shiftsRing ? contract_.ringShift->lineElements - 1 : 0;
            leading = std::max(leading, (most - std::min(most, forRing)) * multiple);
        }
        return shape.shiftsRing ? ringLeading(leading, multiple) : leading;
    }

    /// The next leading dimension that satisfies KRingShift's predicate: if padded, with the longest shift there is.
    std::uint64_t ringLeading(std::uint64_t least, std::uint64_t multiple) const {
        std::vector<std::uint64_t> allowed;
        for (std::uint64_t step = 0; step < contract_.ringShift->lineElements; ++step) {
            if (wrapsOnlyInTail(contract_, launch_.size, least + step * multiple)) {
                allowed.push_back(least + step * multiple);
            }
        }
        if (allowed.empty() || launch_.spacing == Spacing::Dense) {
            return allowed.empty() ? least : allowed.front();
        }
        return std::ranges::max(
            allowed, {}, [&](std::uint64_t leading) { return ringShiftOf(contract_, launch_.size.n, leading, 1); });
    }

    void placeSwizzled(ScaleLayout& layout, std::uint64_t rows, std::uint64_t blocks, bool depthAlongRuns,
                       bool isShared) {
        const bool byHost = layout.order == ScaleOrder::HostPreSwizzle;
        const std::uint64_t alignment = byHost ? preSwizzleAlignment : layout.group;
        layout.leading =
            byHost ? roundedUp(blocks, swizzleBlocks) : roundedUp(depthAlongRuns ? blocks : rows, layout.group);
        layout.paddedRows = byHost ? roundedUp(rows, swizzleRows) : (depthAlongRuns ? rows : layout.leading);
        layout.paddedBlocks = byHost || depthAlongRuns ? layout.leading : blocks;
        const std::uint64_t batchBytes = layout.paddedRows * layout.paddedBlocks;
        const std::uint64_t stride =
            launch_.spacing == Spacing::FarBatches ? farStride(alignment) : batchBytes + paddingOf(alignment);
        if (stride > UINT32_MAX && launch_.size.batch > 1) {
            throw NotExecutable("a stride at this size does not fit in 32 bits");
        }
        layout.batchStride = isShared || stride > UINT32_MAX ? 0 : stride;
        layout.bytes = std::uint64_t{launch_.size.batch - 1} * layout.batchStride + batchBytes;
        const std::uint64_t base = nextLine() - alignment;
        layout.base = launch_.readsAB() ? base : 0;
    }

    /// So near to 2^32 elements that adding any offset within a batch carries.
    std::uint64_t farStride(std::uint64_t multiple) const { return (UINT32_MAX - slot_) / multiple * multiple; }

    const Contract& contract_;
    const Launch& launch_;
    std::uint64_t slot_ = 0;
};

/// K as a sparse operand stores it.
Axis halved(const Axis& k) {
    return {
        k.length / 2, {.tile = std::max(k.extent.tile / 2, 1U), .multiple = std::max(k.extent.multiple / 2, 1U)}, true};
}

/// The slices of a split leave their sums of A or B after their slices of D.
std::uint64_t biasSliceBytes(const Contract& contract, const Launch& launch) {
    const std::optional<Side> side = contract.summedOperand();
    const std::uint64_t length = side == Side::A ? launch.size.m : launch.size.n;
    return side && storesToWorkspace(contract, launch)
               ? formatOf(contract.typeCompute).bytesOf(length * launch.ordering.split)
               : 0;
}

Layout placeBiasGradient(Placer& placer, const Contract& contract, const Launch& launch, const Scratch& workspace) {
    const Size& size = launch.size;
    if (const std::optional<Side> side = contract.summedOperand()) {
        return placer.dense(launch.biasType, side == Side::A ? size.m : 1, side == Side::A ? 1 : size.n);
    }
    if (!storesToWorkspace(contract, launch)) {
        return placer.dense(contract.typeCompute, size.m, size.n, size.batch);
    }
    return {.type = contract.typeCompute,
            .base = workspace.base,
            .leading = size.m,
            .batchStride = size.batch == 1 ? 0 : size.m * size.n};
}

void placePointerArrays(Placer& placer, const Contract& contract, const Launch& launch, Placement& placement) {
    const auto arrayFor = [&](Layout& layout, std::int64_t offset) -> PointerArray {
        // Batches that overlap share their elements in one order only.
        const bool slides = layout.batchStride == layout.leading && layout.leading != 0;
        layout.reversedBatches = slides ? 0 : launch.size.batch;
        const std::uint64_t array = placer.nextLine() - sizeof(std::uint64_t);
        return {layout.base == 0 ? 0 : array,
                static_cast<std::uint64_t>(launch.passing == Passing::PointerArrays ? offset : 0)};
    };
    // Each offset has bits in both words, and adding it carries for a matrix that lies just past a 4 GiB line.
    placement.batchPointers = {arrayFor(placement.a, 0x1'9000'0100), arrayFor(placement.b, -0x2'1000'0200),
                               arrayFor(placement.c, 0x3'B000'0300), arrayFor(placement.d, 0x4'C000'0400)};
    // The terms of a gradient of D are in the workspace.
    if (contract.features.pointerArrays && (contract.addsBias() || contract.summedOperand())) {
        placement.batchPointers.bias = arrayFor(placement.bias, 0);
    }
}

void placeFeatures(Placer& placer, const Contract& contract, const Launch& launch, Placement& placement) {
    const Size& size = launch.size;
    const Features& features = contract.features;
    if (features.sparse) {
        // The host never pads it, and DirectToVgprSparseMetadata works its strides out from the sizes.
        const bool isA = features.sparse == Side::A;
        const bool isShared = (isA ? placement.a : placement.b).batchStride == 0;
        const std::uint32_t bytes = size.k / depthOfMetadataByte;
        const std::uint32_t lines = isA ? size.m : size.n;
        placement.sparseMetadata = placer.dense(NumberType::I8, bytes, lines, isShared ? 1 : size.batch);
        placement.sparseMetadata.transposed = features.transposedMetadata;
        placement.sparseMetadata.leading = features.transposedMetadata ? lines : bytes;
        placement.sparseMetadata.base = launch.readsAB() ? placement.sparseMetadata.base : 0;
    }
    if (features.amax) {
        const std::uint64_t maxima = formatOf(features.typeAmax).bytesOf(tilesOf(contract, launch.size).count());
        placement.amax = placer.dense(features.typeAmax, 1);
        placement.amaxWorkspace = placer.scratch(maxima, sizeof(std::uint32_t), launch.member.index * memberBytes);
        placement.amaxCounter = placer.scratch(sizeof(std::uint32_t), 0, counterOffsetOf(contract, launch));
    }
    // This follows what the members of a group share, since only some of them may take a slot for it.
    if (features.gradient && contract.bias != Along::Nothing && !launch.nullBias) {
        placement.bias = placeBiasGradient(placer, contract, launch, placement.workspace);
        if (contract.helpers && contract.sumsD()) {
            placement.reducedBias = placer.dense(launch.biasType, size.m);
        }
    }
    if (features.pointerArrays || launch.passing == Passing::PointerArrays) {
        placePointerArrays(placer, contract, launch, placement);
    }
}

} // namespace

std::uint64_t ScaleLayout::offsetOf(std::uint64_t row, std::uint64_t column) const {
    if (order == ScaleOrder::HostPreSwizzle) {
        const std::uint64_t tile = row / swizzleRows * (leading / swizzleBlocks) + column / swizzleBlocks;
        // A lane's dword holds its scale for each of the tile's four instructions.
        const std::uint64_t lane = column % instructionBlocks * rowsOfInstruction + row % rowsOfInstruction;
        const std::uint64_t instruction = column / instructionBlocks % 2 * 2 + row / rowsOfInstruction % 2;
        return tile * swizzleRows * swizzleBlocks + lane * sizeof(std::uint32_t) + instruction;
    }
    const std::uint64_t along = transposed ? column : row;
    const std::uint64_t run = transposed ? row : column;
    return order == ScaleOrder::Plain ? run * leading + along : (along / group * runs + run) * group + along % group;
}

Placement place(const Contract& contract, const Launch& launch, const Operands& operands) {
    constexpr std::uint64_t argumentAlignment = 16;
    // A group's workspace follows the host's table of arguments.
    const std::uint64_t workspaceAlignment = launch.isGrouped() && !contract.host ? 252 : 256;
    const Size& size = launch.size;
    const Axis m{size.m, contract.m};
    // Interleaved tiles span the columns of all that share them.
    const Axis n{size.n,
                 {.tile = contract.n.tile * interleavedTiles(contract, size.n), .multiple = contract.n.multiple}};
    const Axis k{size.k, contract.k, true};
    const auto spanIf = [&](Spacing spacing, std::uint64_t claimed) {
        return launch.spacing != spacing ? 0 : contract.allowances.tileSpan.value_or(claimed);
    };
    const std::uint64_t spanD = spanIf(Spacing::FarAlongN, contract.limits.spanOutputs);
    // A little less, so that a stride taken from the wrong tensor shows.
    const auto below = [&](std::uint64_t steps) {
        return spanD - std::min(spanD / 2, steps * n.extent.tile * m.extent.multiple * sizeof(double));
    };
    const Batchings& batching = launch.batching;
    const auto [leadingA, leadingB, leadingC, leadingD] = launch.leading;
    const std::uint64_t vectorLength = launch.vectorsAlongN ? size.n : size.m;
    const bool scalesByVectors = contract.scaleAB == InputScale::Vector;
    const NumberType compute = contract.typeCompute;

    const std::optional<Side> sparse = contract.features.sparse;
    if (sparse && size.k % depthOfMetadataByte != 0) {
        throw NotExecutable("K must be a multiple of 8 for a sparse operand");
    }
    const auto depthOf = [&](Side side) { return sparse == side ? halved(k) : k; };

    const TensorShape a{contract.typeA, m,         depthOf(Side::A), spanIf(Spacing::FarAlongM, contract.limits.spanA),
                        leadingA,       batching.a};
    const TensorShape b{contract.typeB,
                        n,
                        depthOf(Side::B),
                        spanIf(Spacing::FarAlongN, contract.limits.spanB),
                        leadingB,
                        batching.b,
                        contract.ringShift.has_value()};

    Placer placer(contract, launch);
    Placement placement{
        .a = contract.features.swizzledA ? placer.swizzled(a) : placer.input(a, contract.transposeA),
        .b = contract.features.swizzledB ? placer.swizzled(b) : placer.input(b, !contract.transposeB),
        .c = placer.matrix({contract.typeD, m, n, below(1), leadingC, batching.c}),
        .d = placer.matrix({contract.typeD, m, n, spanD, leadingD, batching.outputs}),
        .bias = placer.vector(launch.biasType, operands.bias, vectorLength, launch.sharedBias ? 1 : size.batch),
        .scaleAlphaVec = placer.vector(compute, operands.scaleAlphaVec, vectorLength),
        .scaleA = placer.vector(compute, operands.scaleA, scalesByVectors ? size.m : 1),
        .scaleB = placer.vector(compute, operands.scaleB, scalesByVectors ? size.n : 1),
        .scaleC = placer.vector(compute, operands.scaleC, 1),
        .scaleD = placer.vector(compute, operands.scaleD, 1),
        .arguments = placer.nextLine() - argumentAlignment,
        .followUpArguments = placer.nextLine() - argumentAlignment,
        .e = contract.typeE ? placer.matrix({*contract.typeE, m, n, below(2), 0, batching.outputs}) : Layout(),
        .blockScalesA = placer.blockScales(contract.blockScalingA, a, contract.transposeA),
        .blockScalesB = placer.blockScales(contract.blockScalingB, b, !contract.transposeB),
        .workspace = placer.scratch(workspaceBytes(contract, launch) + biasSliceBytes(contract, launch),
                                    workspaceAlignment, launch.member.workspaceOffset),
        .flags = placer.scratch(flagBytes(contract, launch), sizeof(std::uint32_t), counterOffsetOf(contract, launch)),
    };
    placement.a.transposed = contract.transposeA;
    placement.b.transposed = contract.transposeB;
    if (launch.beta == Beta::InPlace) {
        placement.c = placement.d;
    } else if (launch.beta == Beta::ZeroNoC) {
        placement.c.base = 0;
    }
    placeFeatures(placer, contract, launch, placement);
    return placement;
}

} // namespace kernelpin::gemm
