#include "harness/gemm/data/feature_operands.hpp"

#include "harness/gemm/data/edge_values.hpp"
#include "harness/gemm/data/sparse.hpp"
#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::gemm {
namespace {

using Kind = Special::Kind;

class ProbeMaker {
public:
    ProbeMaker(const Contract& contract, const Launch& launch)
        : contract_(contract), launch_(launch), size_(launch.size), random_{support::hash64(launch.name)} {}

    Operands make() {
        operands_.rows = size_.m;
        operands_.a = Matrix(size_.m, size_.k, 1);
        operands_.b = Matrix(size_.k, size_.n, 1);
        operands_.blockScalesA = unitScales(contract_.blockScalingA, size_.m);
        operands_.blockScalesB = unitScales(contract_.blockScalingB, size_.n);
        if (launch_.special.kind == Kind::DitheredInput) {
            makeDitheredInput(launch_.special.side);
        } else if (launch_.special.kind == Kind::DitheredOutput) {
            makeDitheredOutput();
        } else {
            setFirstTerms([&](Side) { return anySign(); });
        }
        if (launch_.special.kind == Kind::Peak) {
            makePeak();
        }
        return std::move(operands_);
    }

private:
    Matrix& factor(Side side) { return side == Side::A ? operands_.a : operands_.b; }
    double anySign() { return random_() % 2 == 0 ? 1 : -1; }

    Matrix unitScales(const std::optional<BlockScaling>& scaling, std::size_t lines) const {
        Matrix scales = scaling ? Matrix(lines, scaling->blocksOver(size_.k), 1) : Matrix();
        std::ranges::fill(scales.values, 1);
        return scales;
    }

    /// Of either sign, with a magnitude from 1 up to 2.
    double significand(int bits) {
        const double drawn = random_.draw(bits - 1);
        return std::copysign(1, drawn) + std::ldexp(drawn, 1 - bits);
    }

    template <class Draw>
    void setFirstTerms(const Draw& draw) {
        for (const Side side : {Side::A, Side::B}) {
            for (std::size_t line = 0; line < factor(side).lines(side); ++line) {
                factor(side).at(side, line, 0) = draw(side);
            }
        }
    }

    /// One row and one column are doubled, so only where they meet is a product 4. C can change that by 1.
    void makePeak() {
        const std::size_t place = launch_.special.part;
        operands_.a.at(Side::A, place % size_.m, 0) *= 2;
        operands_.b.at(Side::B, place / size_.m % size_.n, 0) *= 2;
        operands_.alpha = 3;
        if (launch_.readsC()) {
            operands_.c = Matrix(size_.m, size_.n, 1);
            std::ranges::generate(operands_.c.values, [&] { return anySign(); });
            operands_.beta = 1;
        }
    }

    /// Each line of the other side picks one k, so that D is this side as it was rounded.
    void makeDitheredInput(Side side) {
        constexpr int binades = 3;
        const int bits = Input(contract_, side).stored.precision;
        std::ranges::generate(factor(side).values,
                              [&] { return std::ldexp(significand(bits), static_cast<int>(random_() % binades)); });
        const Side other = otherSide(side);
        for (std::size_t line = 0; line < factor(other).lines(other); ++line) {
            factor(other).at(other, line, line % size_.k) = 1;
        }
    }

    void makeDitheredOutput() {
        constexpr int mostBits = 4;
        setFirstTerms([&](Side side) {
            const Input input(contract_, side);
            return input.stored.isInteger() ? random_.draw(mostBits) : significand(std::min(input.precision, mostBits));
        });
        operands_.alpha = 0x1.5bp0;
    }

    const Contract& contract_;
    const Launch& launch_;
    const Size& size_;
    Random random_;
    Operands operands_;
};

/// Ordinary values lie where dgelu bends, and have bits enough that neighbours differ.
Matrix gradientInput(const Contract& contract, const Launch& launch, Random& random) {
    constexpr int rangeBits = 2;
    Matrix e(launch.size.m, launch.size.n, launch.size.batch);
    if (launch.isSpecial(Kind::Slopes)) {
        const std::vector<double> values = slopeInputs(contract);
        for (std::size_t index = 0; index < e.values.size(); ++index) {
            e.values[index] = values[index % values.size()];
        }
        return e;
    }
    const NumberFormat& format = formatOf(*contract.typeE);
    // Far below 0 the slope is too small to let a wrong sum show.
    std::ranges::generate(e.values, [&, unit = std::ldexp(1, rangeBits - format.precision)] {
        const double drawn = random.draw(format.precision) * unit;
        return drawn < 0 ? drawn / 2 : drawn;
    });
    format.round(e.values);
    return e;
}

} // namespace

Operands makeProbeOperands(const Contract& contract, const Launch& launch) {
    return ProbeMaker(contract, launch).make();
}

void addFeatureOperands(const Contract& contract, const Launch& launch, Operands& operands) {
    const Features& features = contract.features;
    Random random{~support::hash64(launch.name)};
    operands.roundingSeed = static_cast<std::uint32_t>(random());
    if (features.sparse) {
        operands.kept = prune(features.sparse == Side::A ? operands.a : operands.b, *features.sparse, random());
    }
    if (launch.onlyReduces) {
        // Thousands of them add up exactly in any order.
        constexpr int termBits = 2;
        operands.biasTerms = Matrix(launch.size.m, launch.size.n, launch.size.batch);
        std::ranges::generate(operands.biasTerms.values, [&] { return random.draw(termBits); });
    } else if (contract.readsE()) {
        operands.e = gradientInput(contract, launch, random);
    }
}

std::vector<double> slopeInputs(const Contract& contract) {
    // Up to here, no exponential in the formula's square overflows f32.
    constexpr double unguardedReach = 8;
    std::vector<double> values = valuesAcrossRange(formatOf(*contract.typeE));
    if (!contract.features.activationGuard) {
        std::erase_if(values, [](double value) { return std::abs(value) > unguardedReach; });
    }
    return values;
}

} // namespace kernelpin::gemm
