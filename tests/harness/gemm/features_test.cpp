// The data and references of sparse, gradient, amax and stochastic kernels. A model of such a kernel works on the
// device's memory, from the layouts alone, and is broken in known ways.
#include "harness/gemm/data/device_problem.hpp"
#include "harness/gemm/data/sparse.hpp"
#include "harness/gemm/grid/grid.hpp"
#include "harness/gemm/host_steps.hpp"
#include "harness/gemm/oracle/comparison.hpp"
#include "harness/gemm/oracle/reference.hpp"
#include "harness/run/random.hpp"

#include <gmock/gmock.h>
#include <set>

namespace kernelpin::gemm {
namespace {

using enum NumberType;
using testing::ElementsAre;
using testing::HasSubstr;

/// An NN kernel with f16 inputs and an f32 D.
Contract kernelWith(const Features& features) {
    Contract contract{.typeA = F16, .typeB = F16, .batched = true, .useBeta = true, .features = features};
    contract.m.tile = contract.n.tile = 4;
    contract.k = {.tile = 8, .multiple = features.sparse ? 8U : 1U};
    contract.workgroupSize = 16;
    contract.allowances = tensileLiteAllowances;
    return contract;
}

Contract gradientOf(BiasSource source) {
    Contract contract = kernelWith({.gradient = true, .biasSource = source});
    contract.bias = Along::M;
    contract.biasTypes = {F32, F16};
    if (source == BiasSource::D) {
        contract.typeE = F16;
        contract.activations = ActivationSet::HipblasltAll;
    } else {
        contract.split = {.runsUnsplit = true};
        contract.followUps = {{}};
    }
    return contract;
}

Contract dithering(bool ofInput) {
    Contract contract = kernelWith({.stochasticRounding = true});
    contract.convertedA = ofInput ? std::optional(Fp8Fnuz) : std::nullopt;
    contract.typeD = ofInput ? F32 : Fp8Fnuz;
    return contract;
}

enum class Flaw {
    None,
    SwapsNibbles,
    TakesFirstPointer,
    SkipsLastTerm,
    SkipsSumsAtAlphaZero,
    SlopeOfResult,
    TermsInF16,
    SignedAmax,
    AmaxOfSixtyFourTiles,
    LeavesCounter,
    Truncates,
    RoundsToNearest,
    RoundsTooFar,
};

class Model {
public:
    Model(const DeviceProblem& problem, Flaw flaw)
        : problem_(problem), contract_(problem.contract()), features_(contract_.features), launch_(problem.launch()),
          size_(launch_.size), at_(problem.placement()), flaw_(flaw) {
        problem.upload(memory_);
    }

    std::vector<Mismatch> run() {
        for (std::uint32_t batch = 0; batch < size_.batch; ++batch) {
            for (std::uint32_t index = 0; index < size_.m * size_.n; ++index) {
                computeElement(index % size_.m, index / size_.m, batch);
            }
        }
        if (const auto side = contract_.summedOperand()) {
            sumOperand(*side);
        }
        if (features_.amax) {
            store(at_.amax.base, F32, amax_);
            store(at_.amaxCounter.base, I32, flaw_ == Flaw::LeavesCounter ? 1 : 0);
        }
        if (isSplit()) {
            runOnHost(When::After, problem_, memory_);
        }
        return compare(problem_, memory_);
    }

private:
    bool isSplit() const { return launch_.ordering.split > 1; }

    double load(std::uint64_t address, NumberType type) const {
        EXPECT_TRUE(memory_.isDefined(address, formatOf(type).bytes)) << memory_.locate(address);
        double value = 0;
        readElements(memory_, address, formatOf(type), {&value, 1});
        return value;
    }

    void store(std::uint64_t address, NumberType type, double value) {
        const std::uint64_t bits = formatOf(type).encode(formatOf(type).round(value));
        memory_.write(address, std::as_bytes(std::span(&bits, 1)).first(formatOf(type).bytes));
    }

    std::uint64_t address(const Layout& layout, std::uint64_t array, std::uint64_t row, std::uint64_t column,
                          std::uint64_t batch) const {
        const std::uint64_t bytes = formatOf(layout.type).bytes;
        std::uint64_t base = layout.base + batch * layout.batchStride * bytes;
        if (array != 0) {
            const bool strides = flaw_ == Flaw::TakesFirstPointer && &layout == &at_.a;
            memory_.read(array + 8 * (strides ? 0 : batch), std::as_writable_bytes(std::span(&base, 1)));
        }
        return base + (row + column * layout.leading) * bytes;
    }

    double stored(Side side, std::uint32_t line, std::uint32_t k, std::uint32_t batch) const {
        return load(side == Side::A ? address(at_.a, at_.batchPointers.a.base, line, k, batch)
                                    : address(at_.b, at_.batchPointers.b.base, k, line, batch),
                    F16);
    }

    /// To fp8, of a value from 1 to 240.
    double dithered(double value) {
        if (formatOf(Fp8Fnuz).round(value) == value || std::abs(value) < 1 || !(std::abs(value) < 240)) {
            return value;
        }
        const double step = std::ldexp(1, std::ilogb(value) - 3);
        double added = std::ldexp(static_cast<double>(random_() % 256), -8);
        added = flaw_ == Flaw::Truncates ? 0 : (flaw_ == Flaw::RoundsToNearest ? 0.5 : added);
        added *= flaw_ == Flaw::RoundsTooFar ? 1.25 : 1;
        return std::copysign(std::floor(std::abs(value) / step + added) * step, value);
    }

    double product(std::uint32_t m, std::uint32_t n, std::uint32_t batch) {
        double sum = 0;
        for (std::uint32_t k = 0; k < size_.k && !features_.sparse; ++k) {
            const double a = stored(Side::A, m, k, batch);
            sum += (contract_.convertedA ? dithered(a) : a) * stored(Side::B, n, k, batch);
        }
        for (std::uint32_t place = 0; place < size_.k / 2 && features_.sparse; ++place) {
            const bool isA = features_.sparse == Side::A;
            const std::uint32_t line = isA ? m : n;
            const auto byte = static_cast<int>(load(features_.transposedMetadata
                                                        ? address(at_.sparseMetadata, 0, line, place / 4, batch)
                                                        : address(at_.sparseMetadata, 0, place / 4, line, batch),
                                                    I8));
            const std::uint32_t field = place % 4 ^ (flaw_ == Flaw::SwapsNibbles ? 2 : 0);
            const std::uint32_t k = place / 2 * 4 + (byte >> 2 * field & 3);
            sum += stored(Side::A, m, isA ? place : k, batch) * stored(Side::B, n, isA ? k : place, batch);
        }
        return sum;
    }

    /// The slope of gelu, by a central difference.
    static double slope(double x) {
        constexpr double step = 0x1p-16;
        const auto gelu = [](double y) {
            return y * (1 + std::tanh(std::sqrt(2 / M_PI) * (y + 0.044715 * y * y * y))) / 2;
        };
        return std::isinf(x) ? NAN : (gelu(x + step) - gelu(x - step)) / (2 * step);
    }

    /// Puts all of a sum in the last slice.
    void storeSlices(std::uint64_t first, std::uint64_t step, double sum) {
        for (std::uint32_t slice = 0; slice < launch_.ordering.split; ++slice) {
            store(at_.workspace.base + 4 * (first + slice * step), F32, slice + 1 == launch_.ordering.split ? sum : 0);
        }
    }

    void computeElement(std::uint32_t m, std::uint32_t n, std::uint32_t batch) {
        const std::uint64_t dense = m + size_.m * (n + std::uint64_t{size_.n} * batch);
        const double sum = launch_.readsAB() ? product(m, n, batch) : 0;
        if (isSplit()) {
            storeSlices(dense, std::uint64_t{size_.m} * size_.n * size_.batch, sum);
            return;
        }
        double x = problem_.operands().alpha * sum;
        if (launch_.readsC()) {
            x +=
                problem_.operands().beta * load(address(at_.c, at_.batchPointers.c.base, m, n, batch), contract_.typeD);
        }
        x = formatOf(F32).round(x);
        if (contract_.typeE) {
            x *= slope(flaw_ == Flaw::SlopeOfResult ? x : load(address(at_.e, 0, m, n, batch), F16));
            if (at_.bias.base != 0) {
                store(at_.bias.base + 4 * dense, F32, flaw_ == Flaw::TermsInF16 ? formatOf(F16).round(x) : x);
            }
        }
        if (flaw_ != Flaw::AmaxOfSixtyFourTiles || tilesOf(contract_, size_).serialOf({m / 4, n / 4, batch}) < 64) {
            amax_ = std::fmax(amax_, flaw_ == Flaw::SignedAmax ? x : std::abs(x));
        }
        store(address(at_.d, at_.batchPointers.d.base, m, n, batch), contract_.typeD,
              contract_.typeD == Fp8Fnuz ? dithered(x) : x);
    }

    void sumOperand(Side side) {
        const std::uint32_t length = side == Side::A ? size_.m : size_.n;
        const bool skips = flaw_ == Flaw::SkipsSumsAtAlphaZero && problem_.operands().alpha == 0;
        for (std::uint32_t line = 0; line < length; ++line) {
            double sum = 0;
            for (std::uint32_t k = flaw_ == Flaw::SkipsLastTerm ? 1 : 0; k < size_.k && !skips; ++k) {
                sum += stored(side, line, size_.k - 1 - k, 0);
            }
            if (isSplit()) {
                storeSlices(std::uint64_t{size_.m} * size_.n * launch_.ordering.split + line, length, sum);
            } else if (at_.bias.base != 0) {
                store(at_.bias.base + formatOf(launch_.biasType).bytesOf(line), launch_.biasType, sum);
            }
        }
    }

    const DeviceProblem& problem_;
    const Contract& contract_;
    const Features& features_;
    const Launch& launch_;
    const Size& size_;
    const Placement& at_;
    Flaw flaw_;
    emulator::DeviceMemory memory_;
    Random random_;
    double amax_ = 0;
};

/// "LAUNCH: MESSAGE" for the first mismatch of the whole plan.
std::string firstMismatch(const Contract& contract, Flaw flaw = Flaw::None) {
    for (const Launch& launch : planLaunches(contract, {})) {
        const DeviceProblem problem(contract, launch);
        if (const std::vector<Mismatch> found = Model(problem, flaw).run(); !found.empty()) {
            return launch.name + ": " + found.front().finding.message;
        }
    }
    return "";
}

TEST(Sparse, MetadataHasThePlacesOfTheKeptElements) {
    Matrix a(1, 8, 1);
    a.values = {0, 5, 6, 0, 0, 0, 7, 8};
    const Matrix kept = prune(a, Side::A, 1);
    EXPECT_THAT(compressed(a, kept, Side::A).values, ElementsAre(5, 6, 7, 8));
    EXPECT_THAT(metadataOf(kept, Side::A).values, ElementsAre(static_cast<std::int8_t>(0b11'10'10'01)));
}

TEST(Sparse, EveryPairOfPlacesIsKeptSomewhere) {
    const Operands operands = makeOperands(kernelWith({.sparse = Side::B}), {.size = {1, 16, 1, 32}});
    std::set<int> nibbles;
    for (const double byte : metadataOf(operands.kept, Side::B).values) {
        nibbles.insert(static_cast<int>(byte) & 15);
    }
    EXPECT_THAT(nibbles, ElementsAre(0b0100, 0b1000, 0b1001, 0b1100, 0b1101, 0b1110));
}

TEST(Sparse, KernelsAreJudgedOnEitherSide) {
    for (const Side side : {Side::A, Side::B}) {
        EXPECT_EQ(firstMismatch(kernelWith({.sparse = side})), "");
        EXPECT_EQ(firstMismatch(kernelWith({.sparse = side, .transposedMetadata = true})), "");
        EXPECT_THAT(firstMismatch(kernelWith({.sparse = side}), Flaw::SwapsNibbles), HasSubstr("one-tile: D["));
    }
}

TEST(PointerArrays, LeadToBatchesThatNoStrideWouldFind) {
    const Contract contract = kernelWith({.pointerArrays = true});
    EXPECT_EQ(firstMismatch(contract), "");
    EXPECT_THAT(firstMismatch(contract, Flaw::TakesFirstPointer), HasSubstr("batch=1]"));
    const Placement placement = place(contract, {.size = {4, 4, 3, 8}}, {});
    EXPECT_LT(placement.d.addressOfRun(0, 1), placement.d.addressOfRun(0, 0));
}

TEST(Gradient, OfAnOperandIsItsSumAlongK) {
    for (const BiasSource source : {BiasSource::A, BiasSource::B}) {
        const Contract contract = gradientOf(source);
        EXPECT_EQ(firstMismatch(contract), "");
        EXPECT_THAT(firstMismatch(contract, Flaw::SkipsLastTerm),
                    HasSubstr(source == BiasSource::A ? "the bias gradient[m=0]" : "the bias gradient[n=0]"));
        EXPECT_THAT(firstMismatch(contract, Flaw::SkipsSumsAtAlphaZero), HasSubstr("alpha-0"));
    }
}

TEST(Gradient, OfDHasTheSlopeAtEInEveryTerm) {
    const Contract contract = gradientOf(BiasSource::D);
    EXPECT_EQ(firstMismatch(contract), "");
    EXPECT_THAT(firstMismatch(contract, Flaw::SlopeOfResult), HasSubstr("one-tile: D["));
    EXPECT_THAT(firstMismatch(contract, Flaw::TermsInF16), HasSubstr("one-tile: the bias gradient's terms["));
}

TEST(Gradient, SlopesAreThoseOfGelu) {
    EXPECT_EQ(activate(Activation::DGelu, 0, {}).value, 0.5);
    EXPECT_NEAR(activate(Activation::DGelu, 1, {}).value, 1.082964, 1e-6);
    EXPECT_NEAR(activate(Activation::DGelu, -1, {}).value, -0.082964, 1e-6);
    EXPECT_FALSE(activate(Activation::DGelu, 65504, {}).orNan);
    EXPECT_TRUE(activate(Activation::DGelu, 0x1p43, {}).orNan);
}

TEST(Amax, IsTheLargestMagnitudeOfAllTiles) {
    const Contract contract = kernelWith({.amax = true});
    EXPECT_EQ(firstMismatch(contract), "");
    EXPECT_THAT(firstMismatch(contract, Flaw::SignedAmax), HasSubstr("amax (of D["));
    EXPECT_THAT(firstMismatch(contract, Flaw::AmaxOfSixtyFourTiles), HasSubstr("peak-last-tile: amax"));
    EXPECT_THAT(firstMismatch(contract, Flaw::LeavesCounter), HasSubstr("amax's counter is left at 1"));
}

TEST(Amax, IsTakenAfterTheActivationAndBeforeScaleD) {
    const Contract contract = kernelWith({.amax = true});
    const Launch launch{.activation = Activation::LeakyRelu};
    Operands operands{.scaleD = Matrix(1, 1, 1), .activationArguments = {0.25, 0}};
    operands.scaleD.values = {8};
    const Reference reference(contract, launch, operands);
    EXPECT_EQ(reference.finish(-12).most, -24);
    EXPECT_EQ(reference.magnitude(-12, 0).least, 3);
    EXPECT_EQ(reference.magnitude(NAN, 0).most, 0);
}

TEST(StochasticRounding, MustGoBothWaysAndNoFurther) {
    for (const bool ofInput : {true, false}) {
        const Contract contract = dithering(ofInput);
        EXPECT_EQ(firstMismatch(contract), "");
        EXPECT_THAT(firstMismatch(contract, Flaw::Truncates), HasSubstr("positive values were rounded down"));
        EXPECT_THAT(firstMismatch(contract, Flaw::RoundsTooFar), HasSubstr("but should be"));
    }
    EXPECT_THAT(firstMismatch(dithering(true), Flaw::RoundsToNearest), HasSubstr("rounded to the nearest"));
}

TEST(StochasticRounding, AdmitsNothingBetweenTheNeighbours) {
    const Contract contract = dithering(true);
    const Launch launch{.values = Values::Special, .special = {Special::Kind::DitheredInput}};
    const Operands none;
    const Reference reference(contract, launch, none);
    for (const auto& [found, isRight] : {std::pair(2.25, true), {2.5, true}, {2.3125, false}, {2.0, false}}) {
        EXPECT_EQ(reference.finish(2.3125).admits(found), isRight) << found;
    }
    EXPECT_FALSE(reference.finish(2.25).admits(2.5));
}

TEST(Activation, InF16RoundsItsInputAndHasRoomForF16Arithmetic) {
    const Contract contract = kernelWith({.typeActivation = F16});
    const Operands none;
    const Launch relu{.activation = Activation::Relu};
    EXPECT_EQ(Reference(contract, relu, none).finish(2049).most, 2048);

    const Launch sigmoid{.activation = Activation::Sigmoid};
    const auto half = [](double value) { return formatOf(F16).round(value); };
    for (int step = -96; step <= 96; ++step) {
        const double x = step / 8.0;
        const double found = half(1 / half(1 + half(std::exp2(half(-x * half(M_LOG2E))))));
        EXPECT_TRUE(Reference(contract, sigmoid, none).finish(x).admits(found)) << x;
        EXPECT_FALSE(Reference(contract, sigmoid, none).finish(x).admits(found + 0.02)) << x;
    }
}

TEST(Activation, ThatIsTheOnlyOneIsInEveryLaunch) {
    const auto launches = planLaunches(kernelWith({.onlyActivation = Activation::Relu}), {});
    EXPECT_THAT(launches, testing::Each(testing::Field(&Launch::activation, Activation::Relu)));
}

TEST(Operands, KeepEverySumExactInF16) {
    Contract contract = kernelWith({});
    contract.typeD = contract.typeCompute = F16;
    contract.k.tile = 64;
    for (const Launch& launch : planLaunches(contract, {})) {
        const Operands operands = makeOperands(contract, launch);
        Reference reference(contract, launch, operands);
        for (std::uint32_t depth = 0; depth <= launch.size.k && launch.values == Values::General; ++depth) {
            for (const double sum : reference.linearColumn(0, 0, depth)) {
                ASSERT_TRUE(std::isnan(sum) || formatOf(F16).round(sum) == sum) << launch.name << ' ' << sum;
            }
        }
    }
}

} // namespace
} // namespace kernelpin::gemm
