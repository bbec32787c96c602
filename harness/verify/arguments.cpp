#include "harness/verify/arguments.hpp"

namespace kernelpin::verify {
namespace {

class Packer {
public:
    void word(std::string_view name, std::uint32_t value) { append(name, value, sizeof value); }
    void pointer(std::string_view name, const Layout& layout) { append(name, layout.base, sizeof layout.base); }
    void number(std::string_view name, const NumberFormat& format, double value) {
        append(name, format.encode(value), format.bytes);
    }

    ArgumentBlock take() { return std::move(block_); }

private:
    void append(std::string_view name, std::uint64_t bits, std::uint32_t size) {
        block_.fields.push_back({name, static_cast<std::uint32_t>(block_.bytes.size()), size});
        for (std::uint32_t byte = 0; byte < size; ++byte) {
            block_.bytes.push_back(static_cast<std::byte>(bits >> (8 * byte)));
        }
    }

    ArgumentBlock block_;
};

std::uint32_t splitAndStaggerWord(const Ordering& ordering) {
    constexpr std::uint32_t globalSplitU = 1;
    return globalSplitU | ordering.staggerU << 16 | ordering.staggerShift << 24 | ordering.staggerMapping << 29;
}

std::uint32_t mappingWord(const Ordering& ordering) {
    constexpr std::uint32_t oneXccUngrouped = 0xFFC1'0000;
    return oneXccUngrouped | static_cast<std::uint16_t>(ordering.workGroupMapping);
}

void packEpilogue(Packer& packer, const Contract& contract, const Launch& launch, const Operands& operands,
                  const Placement& placement) {
    const NumberFormat& compute = formatOf(contract.typeCompute);
    packer.number("alpha", compute, operands.alpha);
    if (contract.useBeta) {
        packer.number("beta", compute, operands.beta);
    }
    if (contract.scaleAB != InputScale::None) {
        packer.pointer("scaleA", placement.scaleA);
        packer.pointer("scaleB", placement.scaleB);
    }
    if (contract.scaleCD) {
        packer.pointer("scaleC", placement.scaleC);
        packer.pointer("scaleD", placement.scaleD);
    }
    if (contract.scaleAlphaVec != Along::Nothing) {
        packer.pointer("scaleAlphaVec", placement.scaleAlphaVec);
    }
    if (contract.bias != Along::Nothing) {
        packer.pointer("bias", placement.bias);
        packer.word("the bias type", formatOf(launch.biasType).argumentCode);
        packer.word("the bias stride", placement.bias.batchStride);
    }
    if (contract.choosesVectorDimension()) {
        packer.word("factorDim", launch.vectorsAlongN ? 1 : 0);
    }
    if (contract.activations != ActivationSet::None) {
        for (const double argument : operands.activationArguments) {
            packer.number("an activation argument", compute, argument);
        }
        packer.word("the activation selector", static_cast<std::uint32_t>(launch.activation));
    }
}

} // namespace

std::uint32_t workgroupCount(const Contract& contract, const Size& size) {
    return contract.m.tilesOver(size.m) * contract.n.tilesOver(size.n) * size.batch;
}

ArgumentBlock packArguments(const Contract& contract, const Launch& launch, const Operands& operands,
                            const Placement& placement) {
    Packer packer;
    packer.word("the GEMM count", 1);
    packer.word("the stagger word", splitAndStaggerWord(launch.ordering));
    packer.word("the mapping word", mappingWord(launch.ordering));
    packer.word("the workgroup count", workgroupCount(contract, launch.size));
    packer.word("M", launch.size.m);
    packer.word("N", launch.size.n);
    if (contract.batched) {
        packer.word("the batch count", launch.size.batch);
    }
    packer.word("K", launch.size.k);
    packer.pointer("D", placement.d);
    packer.pointer("C", placement.c);
    packer.pointer("A", placement.a);
    packer.pointer("B", placement.b);
    for (const Layout* layout : {&placement.d, &placement.c, &placement.a, &placement.b}) {
        packer.word("a leading dimension", layout->leading);
        if (contract.batched) {
            packer.word("a batch stride", layout->batchStride);
        }
    }
    packEpilogue(packer, contract, launch, operands, placement);
    return packer.take();
}

} // namespace kernelpin::verify
