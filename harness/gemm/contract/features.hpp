#pragma once

#include "harness/gemm/contract/activation.hpp"

#include <optional>

namespace kernelpin::gemm {

enum class Side { A, B };

/// The tensor whose sums a gradient kernel writes to its bias.
enum class BiasSource { D, A, B };

/// What a problem type may have beyond a forward GEMM with its epilogue.
struct Features {
    std::optional<Side> sparse;      ///< The operand that is stored 2:4, with metadata.
    bool transposedMetadata = false; ///< MetadataLayout 1: its contiguous dimension is M or N, and not K.
    bool swizzledA = false;          ///< See data/swizzle.hpp.
    bool swizzledB = false;
    bool conjugateA = false;
    bool conjugateB = false;
    bool xf32ByBf16 = false; ///< Each f32 input is split into two bf16, and the product of the low ones is dropped.
    bool gradient = false;   ///< The bias is an output, and E an input.
    BiasSource biasSource = BiasSource::D;
    bool amax = false; ///< OutputAmaxD.
    NumberType typeAmax = NumberType::F32;
    bool stochasticRounding = false;
    bool pointerArrays = false;               ///< StridedBatched is off.
    std::optional<NumberType> typeActivation; ///< Where it is not the compute type.
    std::optional<Activation> onlyActivation; ///< It is always applied, and has no selector.
    bool activationGuard = true;              ///< Without it, dgelu need not take an E that overflows its terms.

    bool isSwizzled(Side side) const { return side == Side::A ? swizzledA : swizzledB; }
};

} // namespace kernelpin::gemm
