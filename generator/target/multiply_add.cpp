#include "generator/target/multiply_add.hpp"

#include <algorithm>
#include <vector>

namespace kernelpin::target {
namespace {

std::vector<MatrixInstruction> packedMultiplyAdds() {
    std::vector<MatrixInstruction> table;
    for (const int lanes : {32, 64}) {
        for (const Product product : {Product::MixedF16, Product::DotF16, Product::PackedF16, Product::DotI8}) {
            const MatrixInput input = product == Product::DotI8 ? MatrixInput::I8 : MatrixInput::F16;
            for (const Target& target : allTargets()) {
                if (product != Product::DotF16 || target.arch != Arch::Gfx1250) {
                    table.push_back({target.arch, input, input, {1, input == MatrixInput::I8 ? 4 : 2, lanes}});
                    table.back().lanes = lanes;
                    table.back().product = product;
                }
            }
        }
    }
    return table;
}

} // namespace

const MatrixInstruction* findPackedMultiplyAdd(const Target& target, Product product) {
    static const std::vector<MatrixInstruction> table = packedMultiplyAdds();
    const auto found = std::ranges::find_if(table, [&](const MatrixInstruction& each) {
        return each.arch == target.arch && each.lanes == target.waveSize && each.product == product;
    });
    return found == table.end() ? nullptr : &*found;
}

} // namespace kernelpin::target
