#include "generator/kernel/activation.hpp"

#include "generator/kernel/arithmetic.hpp"
#include "generator/kernel/conversion.hpp"

#include <numbers>

namespace kernelpin::kernel {
namespace {

enum class Activation {
    Abs,
    Clamp,
    ClippedRelu,
    CappedRelu, ///< What clippedrelu has become: its zero is held to the upper bound too.
    Gelu,
    GeluScaling,
    LeakyRelu,
    Relu,
    Sigmoid,
    Silu,
    Swish,
    Tanh,
    Dgelu,
    Drelu,
};

/// How one release of the host asks for an activation.
struct Selector {
    int value = 0; ///< 0, which selects none, if it does not know this one.
    bool inHipblasltSet = false;
};

struct ActivationInfo {
    Activation activation;
    const char* name;
    int arguments;
    bool needsF32;
    std::array<Selector, 2> selectors; ///< For each `Release`.
};

// clang-format off
constexpr auto activations = std::to_array<ActivationInfo>({
    {Activation::Relu,        "relu",         0, false, {{{5, true}, {5, true}}}},
    {Activation::Gelu,        "gelu",         0, true,  {{{3, true}, {3, true}}}},
    {Activation::Abs,         "abs",          0, false, {{{1},       {1}}}},
    {Activation::ClippedRelu, "clipped_relu", 2, false, {{{2},       {}}}},
    {Activation::CappedRelu,  "clipped_relu", 2, false, {{{},        {2}}}},
    {Activation::LeakyRelu,   "leaky_relu",   1, false, {{{4},       {4}}}},
    {Activation::Sigmoid,     "sigmoid",      0, true,  {{{6},       {6, true}}}},
    {Activation::Tanh,        "tanh",         2, true,  {{{7},       {7}}}},
    {Activation::GeluScaling, "gelu_scaling", 1, true,  {{{9},       {10}}}},
    {Activation::Silu,        "silu",         0, true,  {{{10},      {11, true}}}},
    {Activation::Swish,       "swish",        1, true,  {{{},        {12}}}},
    {Activation::Clamp,       "clamp",        2, false, {{{},        {13, true}}}},
});

/// What a gradient has in their place.
constexpr auto slopes = std::to_array<ActivationInfo>({
    {Activation::Dgelu,       "dgelu",        0, true,  {{{8, true}, {8, true}}}},
    {Activation::Drelu,       "drelu",        0, true,  {{{},        {9, true}}}},
});
// clang-format on

constexpr float log2e = std::numbers::log2e_v<float>;

// gelu's sigmoid has the argument linear * (x + cubic * x^3).
constexpr double geluLinear = 2 * 0.7978845608028654;
constexpr float geluCubic = 0.044715F;

/// Emits one formula for a few values side by side, so that each step's wait states are filled by its neighbours.
class Formula {
public:
    using Values = std::vector<Reg>;
    static constexpr std::size_t width = 4;

    Formula(Builder& b, const config::ProblemType& problem, std::span<const Reg> values, std::array<Reg, 2> arguments)
        : b_(b), math_(b, problem.compute), guards_(!problem.activationNoGuard), x_(values.begin(), values.end()),
          first_(arguments[0]), second_(arguments[1]) {}

    void emit(Activation activation) {
        switch (activation) {
        case Activation::Abs: forEach([&](int i) { math_.takeAbsolute(x_[i]); }); break;
        case Activation::Relu: forEach([&](int i) { math_.clampBelow(x_[i], 0); }); break;
        case Activation::Clamp:
            forEach([&](int i) { math_.clampAbove(x_[i], second_); });
            forEach([&](int i) { math_.clampBelow(x_[i], first_); });
            break;
        case Activation::CappedRelu: cappedRelu(); break;
        case Activation::Swish: swish(); break;
        case Activation::ClippedRelu: clippedRelu(); break;
        case Activation::LeakyRelu: leakyRelu(); break;
        case Activation::Sigmoid: sigmoid(); break;
        case Activation::Tanh: tanh(); break;
        case Activation::Silu: gateBy(map(Op::VMulF32, -log2e, x_)); break;
        case Activation::Gelu: gateBy(geluExponent()); break;
        case Activation::GeluScaling:
            gateBy(geluExponent());
            update(Op::VMulF32, first_, x_);
            break;
        case Activation::Dgelu: geluSlope(); break;
        case Activation::Drelu: reluSlope(); break;
        }
    }

private:
    template <typename Step>
    void forEach(Step step) {
        for (int index = 0; index < std::ssize(x_); ++index) {
            step(index);
        }
    }

    template <typename Step>
    Values collect(Step step) {
        Values results;
        forEach([&](int index) { results.push_back(step(index)); });
        return results;
    }

    Values map(Op op, Operand left, const Values& right) {
        return collect([&](int i) { return b_.vector(op, {left, right[i]}); });
    }

    void update(Op op, Operand left, const Values& values) {
        forEach([&](int i) { b_.emit(op, {values[i], left, values[i]}); });
    }

    void multiplyBy(const Values& values, const Values& factors) {
        forEach([&](int i) { math_.multiply(values[i], factors[i]); });
    }

    /// t becomes 1 / (1 + 2^t).
    void logistic(const Values& t) {
        forEach([&](int i) { b_.emit(Op::VExpF32, {t[i], t[i]}); });
        update(Op::VAddF32, 1.0F, t);
        forEach([&](int i) { b_.emit(Op::VRcpF32, {t[i], t[i]}); });
    }

    void gateBy(const Values& exponent) {
        logistic(exponent);
        multiplyBy(x_, exponent);
    }

    /// The tanh form of GELU is x * sigmoid(2 * sqrt(2 / pi) * (x + 0.044715 * x^3)).
    Values geluExponent() {
        constexpr float linear = -geluLinear * std::numbers::log2e;
        Values t = map(Op::VMulF32, linear * geluCubic, x_);
        multiplyBy(t, x_);
        update(Op::VAddF32, linear, t);
        multiplyBy(t, x_);
        return t;
    }

    /// With s = sigmoid(y) for gelu's argument y, the slope is s + x y' s (1 - s). Subtracting would lose the digits of
    /// 1 - s, so it is e^-y s. Below about -10 that power overflows. The guard takes it at -|y|, where s and 1 - s
    /// swap.
    void geluSlope() {
        const Values power = geluExponent();
        if (guards_) {
            forEach([&](int i) { b_.emit(Op::VMinF32, {power[i], -power[i], power[i]}); });
        }
        forEach([&](int i) { b_.emit(Op::VExpF32, {power[i], power[i]}); });
        const Values gate = map(Op::VAddF32, 1.0F, power);
        forEach([&](int i) { b_.emit(Op::VRcpF32, {gate[i], gate[i]}); });
        const Values slope = map(Op::VMulF32, static_cast<float>(3 * geluCubic * geluLinear), x_);
        multiplyBy(slope, x_);
        update(Op::VAddF32, static_cast<float>(geluLinear), slope);
        multiplyBy(slope, x_);
        multiplyBy(power, gate);
        multiplyBy(slope, gate);
        if (guards_) {
            forEach([&](int i) { math_.select(gate[i], math_.greater(x_[i], 0), gate[i], power[i]); });
        }
        forEach([&](int i) { b_.emit(Op::VFmaF32, {x_[i], slope[i], power[i], gate[i]}); });
    }

    void reluSlope() {
        const Values positive = collect([&](int i) { return math_.greater(x_[i], 0); });
        forEach([&](int i) { b_.emit(Op::VCndmaskB32, {x_[i], 0, 1.0F, positive[i]}); });
    }

    void swish() {
        const Values exponent = map(Op::VMulF32, first_, x_);
        update(Op::VMulF32, -log2e, exponent);
        gateBy(exponent);
    }

    void sigmoid() {
        update(Op::VMulF32, -log2e, x_);
        logistic(x_);
    }

    /// second * tanh(first * x), with tanh(y) = 1 - 2 / (1 + e^2y). Near zero that cancels, and the series takes over.
    void tanh() {
        update(Op::VMulF32, first_, x_);
        const Values curve = map(Op::VMulF32, 2 * log2e, x_);
        logistic(curve);
        forEach([&](int i) { b_.emit(Op::VFmaF32, {curve[i], curve[i], -2.0F, 1.0F}); });
        // They meet at a quarter, where each is within a millionth of the result.
        const Reg meetingSquare = b_.scalar(Op::SMovB32, {0.25F * 0.25F});
        forEach([&](int i) {
            const Reg square = b_.vector(Op::VMulF32, {x_[i], x_[i]});
            const Reg isSmall = b_.mask(Op::VCmpGtF32, meetingSquare, square);
            multiplyByTanhSeries(x_[i], square);
            math_.select(x_[i], isSmall, x_[i], curve[i]);
        });
        update(Op::VMulF32, second_, x_);
    }

    /// tanh(y) / y is about 1 - y^2 / 3 + 2 y^4 / 15 - 17 y^6 / 315.
    void multiplyByTanhSeries(Reg y, Reg square) {
        const Reg sum = b_.vector(Op::VMulF32, {-17.0F / 315, square});
        b_.emit(Op::VAddF32, {sum, 2.0F / 15, sum});
        math_.multiply(sum, square);
        b_.emit(Op::VAddF32, {sum, -1.0F / 3, sum});
        b_.emit(Op::VFmaF32, {sum, sum, square, 1.0F});
        math_.multiply(y, sum);
    }

    /// x > first ? min(x, second) : 0
    void clippedRelu() {
        const Values above = collect([&](int i) { return math_.greater(x_[i], first_); });
        forEach([&](int i) { math_.select(x_[i], above[i], math_.minimum(second_, x_[i]), 0); });
    }

    /// min(x > first ? x : 0, second)
    void cappedRelu() {
        const Values above = collect([&](int i) { return math_.greater(x_[i], first_); });
        forEach([&](int i) { math_.select(x_[i], above[i], x_[i], 0); });
        forEach([&](int i) { math_.clampAbove(x_[i], second_); });
    }

    /// x > 0 ? x : first * x
    void leakyRelu() {
        const Values positive = collect([&](int i) { return math_.greater(x_[i], 0); });
        forEach([&](int i) { math_.select(x_[i], positive[i], x_[i], math_.product(first_, x_[i])); });
    }

    Builder& b_;
    Arithmetic math_;
    bool guards_;
    Values x_;
    Reg first_;
    Reg second_;
};

/// Leaves each value as the nearest one of `type`, still in f32.
void roundTo(Builder& b, DataType type, std::span<const Reg> values) {
    Narrowing narrowing(b, b.target(), DataType::F32, type, 1);
    for (const Reg value : values) {
        widen(b, type, DataType::F32, narrowing.pack(value), 0, value);
    }
}

/// In the compute type. Two of f16 share a word.
Reg argumentOf(Builder& b, const config::ProblemType& problem, const Entry& entry, int index) {
    const Argument argument = index == 0 ? Argument::ActivationFirst : Argument::ActivationSecond;
    if (problem.activationType == DataType::F16) {
        return widen(b, DataType::F16, DataType::F32, b.vector(Op::VMovB32, {entry.word(argument)}), index);
    }
    return entry.number(b, argument);
}

/// Replaces each value by the function among `choices` that the selector names. Any other selector leads to
/// `otherwise`.
void applySelected(Builder& b, const Solution& solution, const Entry& entry, std::span<const ActivationInfo> choices,
                   std::span<const Reg> values, Label done, Label otherwise) {
    const config::ProblemType& problem = solution.problem;
    const bool hasCurves = problem.compute == DataType::F32 && problem.activationType != DataType::Bf16;
    std::vector<std::pair<const ActivationInfo*, Label>> cases;
    for (const ActivationInfo& info : choices) {
        const Selector selector = info.selectors.at(static_cast<std::size_t>(solution.parameters.runtime));
        if (selector.value != 0 && (selector.inHipblasltSet || problem.activation == config::ActivationSet::All) &&
            (hasCurves || !info.needsF32)) {
            cases.emplace_back(&info, b.label(info.name));
            b.branchIf(Op::SCmpEqU32, entry.word(Argument::Activation), selector.value, cases.back().second);
        }
    }
    for (const auto& [info, label] : cases) {
        b.emit(Op::SBranch, {info == cases.front().first ? otherwise : done});
        b.place(label);
        const std::array arguments{info->arguments > 0 ? argumentOf(b, problem, entry, 0) : Reg{},
                                   info->arguments > 1 ? argumentOf(b, problem, entry, 1) : Reg{}};
        for (std::size_t first = 0; first < values.size(); first += Formula::width) {
            Formula(b, problem, values.subspan(first, std::min(Formula::width, values.size() - first)), arguments)
                .emit(info->activation);
        }
    }
    b.place(done);
}

} // namespace

void skipWithoutActivation(Builder& b, const Entry& entry, Label target) {
    b.branchIf(Op::SCmpEqU32, entry.word(Argument::Activation), 0, target);
}

void emitActivation(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values) {
    const Label done = b.label("activated");
    b.comment("Activation");
    if (const std::optional<DataType> type = solution.problem.activationType) {
        skipWithoutActivation(b, entry, done);
        roundTo(b, *type, values);
    }
    applySelected(b, solution, entry, activations, values, done, done);
}

void emitSlope(Builder& b, const Solution& solution, const Entry& entry, std::span<const Reg> values, Label otherwise) {
    applySelected(b, solution, entry, slopes, values, b.label("slope_known"), otherwise);
}

} // namespace kernelpin::kernel
