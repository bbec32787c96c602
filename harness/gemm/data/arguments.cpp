#include "harness/gemm/data/arguments.hpp"

#include "harness/gemm/grid/grid.hpp"

namespace kernelpin::gemm {
namespace {

class Packer {
public:
    Packer(const Contract& contract, const Launch& launch, const Placement& placement)
        : contract_(contract), launch_(launch), placement_(placement) {}

    ArgumentBlock pack(const Operands& operands, Recipient recipient) {
        const bool isMain = recipient == Recipient::MainKernel;
        packHeader(isMain ? mainGrid(contract_, launch_) : followUpGrid(contract_, launch_));
        packTensors(isMain && storesToWorkspace(contract_, launch_));
        packEpilogue(operands);
        if (contract_.splitsBy(SplitAlgorithm::SingleKernel)) {
            pointer("the real D", placement_.d.base);
            pointer("the counters", placement_.flags.base);
            word("the split's zero", 0);
        }
        if (contract_.streamK) {
            packStreamK();
        }
        if (!isMain) {
            pointer("the workspace", placement_.workspace.base);
        }
        return std::move(block_);
    }

private:
    struct Tensor {
        std::string_view name;
        Layout layout;
    };

    void packHeader(const Grid& grid) {
        const Ordering& ordering = launch_.ordering;
        const std::uint32_t split = (contract_.streamK ? 0 : ordering.split) |
                                    std::uint32_t{ordering.splitRoundRobin} << 14 |
                                    std::uint32_t{ordering.splitCoalesced} << 15;
        word("the GEMM count", 1);
        word("the stagger word",
             split | ordering.staggerU << 16 | ordering.staggerShift << 24 | ordering.staggerMapping << 29);
        word("the mapping word", static_cast<std::uint16_t>(ordering.workGroupMapping) | ordering.xcc << 16 |
                                     static_cast<std::uint32_t>(ordering.xccGroup) << 22);
        word("the workgroup count", grid[0]);
        word("M", launch_.size.m);
        word("N", launch_.size.n);
        if (contract_.batched) {
            word("the batch count", launch_.size.batch);
        }
        word("K", launch_.size.k);
    }

    void packTensors(bool outputIsWorkspace) {
        Layout d = placement_.d;
        Layout c = placement_.c;
        if (outputIsWorkspace && contract_.splitsBy(SplitAlgorithm::SingleKernel)) {
            d.base = placement_.workspace.base;
        } else if (outputIsWorkspace) {
            const Size& size = launch_.size;
            d = c = {.base = placement_.workspace.base, .leading = size.m, .batchStride = size.m * size.n};
        }
        std::vector<Tensor> tensors{{"D", d}, {"C", c}, {"A", placement_.a}};
        if (contract_.blockScalingA) {
            tensors.push_back({"the block scales of A", static_cast<const Layout&>(placement_.blockScalesA)});
        }
        tensors.push_back({"B", placement_.b});
        if (contract_.blockScalingB) {
            tensors.push_back({"the block scales of B", static_cast<const Layout&>(placement_.blockScalesB)});
        }
        for (const Tensor& tensor : tensors) {
            pointer(tensor.name, tensor.layout.base);
        }
        if (contract_.exchangesPartialTiles()) {
            pointer("the workspace", placement_.workspace.base);
            pointer("the flags", placement_.flags.base);
        }
        for (const Tensor& tensor : tensors) {
            strides(tensor.layout);
        }
    }

    void packEpilogue(const Operands& operands) {
        number("alpha", operands.alpha);
        if (contract_.useBeta) {
            number("beta", operands.beta);
        }
        if (contract_.scaleAB != InputScale::None) {
            pointer("scaleA", placement_.scaleA.base);
            pointer("scaleB", placement_.scaleB.base);
        }
        if (contract_.scaleCD) {
            pointer("scaleC", placement_.scaleC.base);
            pointer("scaleD", placement_.scaleD.base);
        }
        if (contract_.scaleAlphaVec != Along::Nothing) {
            pointer("scaleAlphaVec", placement_.scaleAlphaVec.base);
        }
        if (contract_.bias != Along::Nothing) {
            pointer("bias", placement_.bias.base);
            word("the bias type", formatOf(launch_.biasType).argumentCode);
            word("the bias stride", placement_.bias.batchStride);
        }
        if (contract_.choosesVectorDimension()) {
            word("factorDim", launch_.vectorsAlongN ? 1 : 0);
        }
        if (contract_.typeE) {
            pointer("E", placement_.e.base);
            strides(placement_.e);
        }
        if (contract_.activations != ActivationSet::None) {
            for (const double argument : operands.activationArguments) {
                number("an activation argument", argument);
            }
            word("the activation selector", static_cast<std::uint32_t>(launch_.activation));
        }
    }

    void packStreamK() {
        const Tile tiles = tilesOf(contract_, launch_.size);
        const StreamKShares shares = sharesOf(contract_, launch_);
        reciprocal(tiles.m);
        word("the iterations of a tile", shares.iterationsPerTile);
        reciprocal(shares.iterationsPerTile);
        reciprocal(tiles.m * tiles.n);
        word("the iterations in all", shares.tiles * shares.iterationsPerTile);
        word("the iterations of a workgroup", shares.iterationsPerWorkgroup);
        if (contract_.streamK->mode > 1) {
            word("the Stream-K grid", shares.grid);
            word("the split tiles", shares.splitTiles);
            word("the extra iterations", shares.extraIterations);
        }
    }

    void strides(const Layout& layout) {
        word("a leading dimension", layout.leading);
        if (contract_.batched) {
            word("a batch stride", layout.batchStride);
        }
    }

    void reciprocal(std::uint32_t divisor) {
        const auto [factor, shift, adds] = reciprocalOf(divisor);
        word("a magic number", factor);
        word("a magic shift", shift | std::uint32_t{adds} << 31);
    }

    void word(std::string_view name, std::uint32_t value) {
        append(name, value, sizeof value);
        block_.fields.back().isWord = true;
    }

    void pointer(std::string_view name, std::uint64_t address) { append(name, address, sizeof address); }

    void number(std::string_view name, double value) {
        const NumberFormat& format = formatOf(contract_.typeCompute);
        append(name, format.encode(value), format.bytes);
    }

    void append(std::string_view name, std::uint64_t bits, std::uint32_t size) {
        block_.fields.push_back({name, static_cast<std::uint32_t>(block_.bytes.size()), size});
        for (std::uint32_t byte = 0; byte < size; ++byte) {
            block_.bytes.push_back(static_cast<std::byte>(bits >> (8 * byte)));
        }
    }

    const Contract& contract_;
    const Launch& launch_;
    const Placement& placement_;
    ArgumentBlock block_;
};

} // namespace

ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement, Recipient recipient) {
    return Packer(contract, launch, placement).pack(operands, recipient);
}

} // namespace kernelpin::gemm
