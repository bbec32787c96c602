// Every term of a result is a whole number of one power of two, the unit, and the terms are small enough for the
// compute type to hold their sums. Within that, results get about two bits more than the output keeps, so that
// rounding and ties are common while one wrong product still shows.
#include "harness/gemm/data/operands.hpp"

#include "harness/emulator/code/vectorised.hpp"
#include "harness/gemm/data/complex.hpp"
#include "harness/gemm/data/feature_operands.hpp"
#include "harness/gemm/data/special_operands.hpp"
#include "harness/run/random.hpp"
#include "harness/support/hash.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::gemm {
namespace {

constexpr int coarseBits = 2;
constexpr int roundedAwayBits = 2;
/// Between a typical result and the most that the compute type holds: room for outliers and for partial sums.
constexpr int headroomBits = 7;
/// Where the curves of the transcendental activations bend.
constexpr double moderateMagnitude = 2;
/// Block scales are whole numbers up to 2^blockScaleBits. As E8 they lie on both sides of 0x80.
constexpr int blockScaleBits = 2;

/// Fills a column with multiples of `unit`, each of its own number of bits. Returns the generator as it is then.
Random drawColumn(Random random, std::span<const int> bits, double unit, double* column) {
    for (std::size_t row = 0; row < bits.size(); ++row) {
        column[row] = random.draw(bits[row]) * unit;
    }
    return random;
}

/// Makes elements that share an address equal.
void overlapBatches(Matrix& matrix, Batching batching, bool linesAreRows) {
    if (batching != Batching::Shared && batching != Batching::Sliding) {
        return;
    }
    const std::size_t rowStep = batching == Batching::Sliding && linesAreRows ? 1 : 0;
    const std::size_t columnStep = batching == Batching::Sliding && !linesAreRows ? 1 : 0;
    for (std::size_t batch = 1; batch < matrix.batches; ++batch) {
        for (std::size_t column = 0; column + columnStep < matrix.columns; ++column) {
            const std::size_t to = (batch * matrix.columns + column) * matrix.rows;
            const std::size_t from = to - (matrix.columns - columnStep) * matrix.rows + rowStep;
            for (std::vector<double>* part : {&matrix.values, &matrix.imaginary}) {
                if (!part->empty()) {
                    std::copy_n(part->data() + from, matrix.rows - rowStep, part->data() + to);
                }
            }
        }
    }
}

void overlapBatches(const Contract& contract, const Batchings& batching, Operands& operands) {
    overlapBatches(operands.a, batching.a, contract.transposeA);
    overlapBatches(operands.b, batching.b, contract.transposeB);
    overlapBatches(operands.c, batching.c, false);
    for (const auto& [matrix, own] :
         {std::pair(&operands.blockScalesA, batching.a),
          {&operands.blockScalesB, batching.b},
          {&operands.kept, contract.features.sparse == Side::A ? batching.a : batching.b}}) {
        overlapBatches(*matrix, own == Batching::Shared ? own : Batching::Apart, false);
    }
}

class OperandMaker {
public:
    OperandMaker(const Contract& contract, const Launch& launch)
        : contract_(contract), launch_(launch), output_(formatOf(contract.typeD)),
          compute_(formatOf(contract.typeCompute)), inputA_(contract, Side::A), inputB_(contract, Side::B),
          random_{support::hash64(launch.name)} {
        divideBits();
    }

    Operands make() {
        operands_.rows = launch_.size.m;
        makeProduct();
        makeScales();
        operands_.blockScalesA = drawBlockScales(contract_.blockScalingA, launch_.size.m);
        operands_.blockScalesB = drawBlockScales(contract_.blockScalingB, launch_.size.n);
        unround(operands_.a, inputA_, operands_.scaleA);
        unround(operands_.b, inputB_, operands_.scaleB);
        makeAddend();
        makeBias();
        makeActivationArguments();
        if (launch_.values == Values::NanVectors) {
            std::ranges::fill(operands_.bias.values, formatOf(launch_.biasType).hasNan() ? everyPayloadBit : 0);
            std::ranges::fill(operands_.scaleAlphaVec.values, everyPayloadBit);
        }
        if (launch_.values == Values::SomeNan) {
            plantNan(operands_.a, contract_.typeA);
            plantNan(operands_.b, contract_.typeB);
            plantNan(operands_.c, contract_.typeD);
        }
        if (launch_.values == Values::Saturating) {
            // They lie at different k, so that their product is never formed.
            plantHuge(operands_.a.values.front(), inputA_, 1);
            plantHuge(operands_.b.values.back(), inputB_, -1);
        }
        return std::move(operands_);
    }

private:
    bool scalesByVector() const { return contract_.scaleAlphaVec != Along::Nothing && !launch_.nullScales; }
    double zero() const { return launch_.negativeZero ? -0.0 : 0.0; }
    std::size_t vectorLength() const { return launch_.vectorsAlongN ? launch_.size.n : launch_.size.m; }

    /// Shares the bits of a typical result among its factors, and chooses the unit.
    void divideBits() {
        const int wanted = std::min(output_.precision + roundedAwayBits, compute_.precision - headroomBits);
        // Random signs make a sum grow with the root of its length.
        const int sumBits = static_cast<int>(std::lround(std::log2(std::max(launch_.size.k, 1U)) / 2));
        const int fixedBits = sumBits + (scalesByVector() ? 1 : 0) + (contract_.scaleAB == InputScale::Vector ? 2 : 0) +
                              (contract_.blockScalingA ? blockScaleBits : 0) +
                              (contract_.blockScalingB ? blockScaleBits : 0);
        const int inputPrecision = std::max(inputA_.precision, inputB_.precision);
        // Sums in a 16-bit type stay exact only if their terms are 1 and -1.
        leastInputBits_ = compute_.bytes < 4 ? 1 : coarseBits;
        inputBits_ = launch_.values == Values::FineFactors || launch_.values == Values::Saturating
                         ? leastInputBits_
                         : std::clamp(wanted - fixedBits - coarseBits, leastInputBits_, inputPrecision);
        const bool alphaIsOne = launch_.alpha == Alpha::One;
        alphaBits_ = alphaIsOne ? 0 : std::max(wanted - fixedBits - inputBits_, coarseBits);
        resultBits_ = fixedBits + inputBits_ + alphaBits_;
        if (!alphaIsOne && !compute_.isInteger()) {
            unitExponent_ = std::max(std::ilogb(typicalMagnitude()) - resultBits_, compute_.leastExponent());
        }
    }

    double typicalMagnitude() const {
        if (launch_.values == Values::Subnormal) {
            return std::ldexp(1, output_.minExponent);
        }
        if (isTranscendental(launch_.activation) && launch_.activation != Activation::DGelu) {
            return moderateMagnitude;
        }
        // Kernels saturate 8-bit outputs with instructions of their own, on every path to a store.
        if (launch_.values == Values::Overflowing || output_.bytes == 1) {
            return 2 * output_.largest;
        }
        return output_.isInteger() ? std::ldexp(1, resultBits_ - roundedAwayBits) : moderateMagnitude;
    }

    void fill(double* column, std::span<const int> bits, double unit) {
        static const auto draw = emulator::vectorised<&drawColumn>();
        random_ = draw(random_, bits, unit, column);
    }

    /// A drawn number that uses its first and last bit.
    double drawFactor(int bits) {
        const double drawn = random_.draw(bits);
        const std::int64_t ends = 1 | (std::int64_t{1} << (bits - 1));
        return std::copysign(static_cast<double>(static_cast<std::int64_t>(std::abs(drawn)) | ends), drawn);
    }

    Matrix drawMatrix(std::size_t rows, std::size_t columns, std::size_t batches, int bits, int exponent) {
        Matrix matrix(rows, columns, batches);
        const double unit = std::ldexp(1, exponent);
        const std::vector<int> bitsOfColumn(rows, bits);
        for (std::size_t column = 0; column < columns * batches; ++column) {
            fill(matrix.column(column, 0), bitsOfColumn, unit);
        }
        return matrix;
    }

    /// At each k one of A and B has all the bits and the other few, so that both have low bits to lose.
    void makeProduct() {
        switch (launch_.alpha) {
        case Alpha::General:
            operands_.alpha =
                std::ldexp(drawFactor(alphaBits_), unitExponent_ - inputA_.exponent() - inputB_.exponent());
            break;
        case Alpha::One: operands_.alpha = 1; break;
        case Alpha::Zero:
        case Alpha::ZeroWithAB: operands_.alpha = zero(); break;
        case Alpha::Huge: operands_.alpha = std::ldexp(1, std::ilogb(compute_.largest) - coarseBits); break;
        case Alpha::NotANumber: operands_.alpha = everyPayloadBit; break;
        }
        if (!launch_.readsAB()) {
            return;
        }
        const Size& size = launch_.size;
        Matrix& a = operands_.a = Matrix(size.m, size.k, size.batch);
        Matrix& b = operands_.b = Matrix(size.k, size.n, size.batch);
        const double unitA = std::ldexp(1, inputA_.exponent());
        const double unitB = std::ldexp(1, inputB_.exponent());
        const std::vector<int> coarseA(size.m, leastInputBits_);
        const std::vector<int> fineA(size.m, std::min(inputBits_, inputA_.precision));
        std::vector<int> bitsOfB(size.k);
        for (std::size_t batch = 0; batch < size.batch; ++batch) {
            for (std::size_t k = 0; k < size.k; ++k) {
                const bool aIsFine = random_() % 2 == 0;
                bitsOfB[k] = aIsFine ? leastInputBits_ : std::min(inputBits_, inputB_.precision);
                fill(a.column(k, batch), aIsFine ? fineA : coarseA, unitA);
            }
            for (std::size_t n = 0; n < size.n; ++n) {
                fill(b.column(n, batch), bitsOfB, unitB);
            }
        }
    }

    static Matrix scalar(double value) {
        Matrix matrix(1, 1, 1);
        matrix.values[0] = value;
        return matrix;
    }

    /// Only a scale that is no power of two shows whether it was applied before an input was narrowed. But it leaves
    /// something to round, and no sum may rest on a random rounding.
    double inputScale(const Input& input, double usual) const {
        return contract_.promises.narrowing && input.scalesFirst && !input.isDithered ? -3 : usual;
    }

    void makeScales() {
        if (launch_.nullScales) {
            return;
        }
        if (scalesByVector()) {
            operands_.scaleAlphaVec = drawMatrix(vectorLength(), 1, 1, coarseBits, 0);
        }
        if (contract_.scaleAB == InputScale::Scalar) {
            operands_.scaleA = scalar(inputScale(inputA_, compute_.isInteger() ? 2 : 4));
            operands_.scaleB = scalar(inputScale(inputB_, compute_.isInteger() ? -1 : -0.5));
        } else if (contract_.scaleAB == InputScale::Vector) {
            operands_.scaleA = drawMatrix(launch_.size.m, 1, 1, coarseBits, 0);
            operands_.scaleB = drawMatrix(launch_.size.n, 1, 1, coarseBits, 0);
        }
        if (contract_.scaleCD) {
            // A kernel that takes -0 for a beta reads C. That must not hide what else it does where beta is 0.
            const bool isNegative =
                launch_.readsC() || contract_.promises.specialValues || launch_.values == Values::NegativeScaleC;
            operands_.scaleC = scalar(isNegative ? -2 : 2);
            operands_.scaleD = scalar(compute_.isInteger() ? -1 : 0.5);
        }
        if (launch_.values == Values::ZeroScales) {
            operands_.scaleB =
                contract_.scaleAB == InputScale::Scalar && !inputB_.scalesFirst ? scalar(0) : operands_.scaleB;
            operands_.scaleC = contract_.scaleCD ? scalar(0) : Matrix();
        }
        if (launch_.nullScale == NullScale::First) {
            operands_.scaleA = operands_.scaleC = {};
        } else if (launch_.nullScale == NullScale::Second) {
            operands_.scaleB = operands_.scaleD = {};
        }
    }

    Matrix drawBlockScales(const std::optional<BlockScaling>& scaling, std::size_t rows) {
        if (!scaling || !launch_.readsAB()) {
            return {};
        }
        Matrix scales(rows, scaling->blocksOver(launch_.size.k), launch_.size.batch);
        const bool hasFraction = formatOf(scaling->type).precision > 1;
        std::ranges::generate(scales.values, [&] {
            return hasFraction ? 1 + random_() % (1U << blockScaleBits) : 1U << random_() % (blockScaleBits + 1);
        });
        return scales;
    }

    /// Replaces each value with a stored one that converts to it: up to half a step away, where that rounds back.
    void unround(Matrix& matrix, const Input& input, const Matrix& scale) {
        if (input.stored.type == input.multiplied.type || input.multiplied.isInteger()) {
            return;
        }
        constexpr int offsetBits = 2;
        const double factor = input.scalesFirst && !scale.empty() ? scale.values.front() : 1;
        // TensileLite's kernels truncate to bf16, so theirs need no rounding. Nor may a sum rest on a random one.
        const bool isExact = input.isDithered ||
                             (contract_.allowances.truncatesToBf16 && input.multiplied.type == NumberType::Bf16) ||
                             contract_.summedOperand() == (&input == &inputA_ ? Side::A : Side::B);
        std::vector<double>& values = matrix.values;
        std::vector<double> moved(values.size());
        for (std::size_t index = 0; index < values.size(); ++index) {
            const int halfStep = std::ilogb(values[index]) - input.multiplied.precision;
            const double offset = isExact ? 0 : std::ldexp(random_.draw(offsetBits + 1), halfStep - offsetBits);
            moved[index] = (values[index] + offset) / factor;
        }
        input.stored.round(moved);
        std::vector<double> converted = moved;
        convertInputs(converted, factor, input.multiplied);
        for (std::size_t index = 0; index < values.size(); ++index) {
            values[index] = converted[index] == values[index] ? moved[index] : values[index] / factor;
        }
        input.stored.round(values);
    }

    void makeAddend() {
        const Size& size = launch_.size;
        operands_.beta = zero();
        if (launch_.beta == Beta::Zero) {
            operands_.c = Matrix(size.m, size.n, size.batch);
            std::ranges::fill(operands_.c.values, everyPayloadBit);
        } else if (launch_.beta == Beta::One) {
            // C alone makes its term as large as the others, as far as its type goes.
            const int bits = std::clamp(resultBits_ - 1, 1, output_.precision);
            const int exponent = std::clamp(unitExponent_ + resultBits_ - 1 - bits, output_.leastExponent(),
                                            output_.greatestExponent() - bits + (output_.isInteger() ? 1 : 0));
            operands_.c = drawMatrix(size.m, size.n, size.batch, bits, exponent);
            operands_.beta = 1;
        } else if (launch_.readsC()) {
            const int bits = launch_.values == Values::FineFactors
                                 ? coarseBits
                                 : std::clamp(resultBits_ - coarseBits, coarseBits, output_.precision);
            const int exponent = output_.isInteger() ? 0 : coarseBits - bits;
            operands_.c = drawMatrix(size.m, size.n, size.batch, bits, exponent);
            operands_.beta = std::ldexp(drawFactor(std::max(resultBits_ - bits, coarseBits)), unitExponent_ - exponent);
            operands_.beta = launch_.beta == Beta::NotANumber ? everyPayloadBit : operands_.beta;
        }
    }

    void makeBias() {
        if (!contract_.addsBias() || launch_.nullBias) {
            return;
        }
        const NumberFormat& format = formatOf(launch_.biasType);
        const int bits = std::min(resultBits_ - 1, std::ilogb(format.largest) - unitExponent_);
        const std::size_t batches = launch_.sharedBias ? 1 : launch_.size.batch;
        // A type that cannot hold even one unit gets zeros.
        operands_.bias = drawMatrix(vectorLength(), 1, batches, std::max(bits, 1), unitExponent_);
        for (double& value : operands_.bias.values) {
            value = bits < 1 ? 0 : format.round(value);
        }
    }

    void makeActivationArguments() {
        const double typical = std::ldexp(1, resultBits_ + unitExponent_);
        // A curve within [-1, 1] must be stretched to be seen in an integer.
        const double amplitude = output_.isInteger() ? 96 : 1.5;
        const NumberFormat& format = formatOf(activationTypeOf(contract_));
        auto& arguments = operands_.activationArguments;
        switch (launch_.activation) {
        case Activation::Clamp: arguments = {format.round(-typical / 4), format.round(typical / 2)}; break;
        case Activation::CappedRelu:
        case Activation::ClippedRelu: arguments = {format.round(typical / 8), format.round(typical * 3 / 4)}; break;
        case Activation::Tanh: arguments = {0.75, amplitude}; break;
        case Activation::GeluScaling: arguments = {amplitude / 4, 7}; break;
        default: arguments = {compute_.isInteger() ? -3 : 0.375, 7}; break;
        }
    }

    static void plantHuge(double& element, const Input& input, double sign) {
        if (input.saturates()) {
            element = sign * std::min(input.stored.largest, 2 * input.multiplied.largest);
        }
    }

    void plantNan(Matrix& matrix, NumberType type) {
        if (!matrix.empty() && formatOf(type).hasNan()) {
            matrix.values[random_() % matrix.values.size()] = everyPayloadBit;
        }
    }

    const Contract& contract_;
    const Launch& launch_;
    const NumberFormat& output_;
    const NumberFormat& compute_;
    Input inputA_;
    Input inputB_;
    Random random_;
    int leastInputBits_ = 0;
    int inputBits_ = 0;
    int alphaBits_ = 0;
    int resultBits_ = 0; ///< A typical result is a little under 2^resultBits_ units.
    int unitExponent_ = 0;
    Operands operands_;
};

} // namespace

Input::Input(const Contract& contract, Side side)
    : stored(formatOf(side == Side::A ? contract.typeA : contract.typeB)),
      multiplied(formatOf((side == Side::A ? contract.convertedA : contract.convertedB).value_or(stored.type))),
      scalesFirst(contract.scalesFirst(stored.type, multiplied.type)),
      isDithered(contract.dithers(multiplied.type) && stored.precision > multiplied.precision),
      precision(std::min({stored.precision, multiplied.precision, contract.xf32 ? xf32Precision : INT32_MAX,
                          contract.features.xf32ByBf16 ? twoBf16Precision : INT32_MAX})) {}

int Input::exponent() const {
    return std::min(std::ilogb(std::min(stored.largest, multiplied.largest)) + 1 - precision, 0);
}

void convertInputs(std::span<double> values, double scale, const NumberFormat& format) {
    if (scale != 1) {
        std::ranges::transform(values, values.begin(), [=](double value) { return value * scale; });
        formatOf(NumberType::F32).round(values);
    }
    format.round(values);
}

Operands makeOperands(const Contract& contract, const Launch& launch) {
    Operands operands = launch.values == Values::Special ? makeSpecialOperands(contract, launch)
                                                         : OperandMaker(contract, launch).make();
    addFeatureOperands(contract, launch, operands);
    if (contract.isComplex()) {
        addImaginaryParts(contract, launch, operands);
    }
    overlapBatches(contract, launch.batching, operands);
    return operands;
}

} // namespace kernelpin::gemm
