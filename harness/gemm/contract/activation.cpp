#include "harness/gemm/contract/activation.hpp"

#include "harness/gemm/contract/contract.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::gemm {
namespace {

/// How one host asks for an activation.
struct Selector {
    std::uint32_t value = 0; ///< 0 if it does not know this one.
    bool inHipblaslt = false;
};

struct ActivationRow {
    Activation activation;
    std::string_view name;
    bool transcendental;
    int arguments;
    Selector earlier;
    Selector later;
};

constexpr auto activationRows = std::to_array<ActivationRow>({
    {Activation::None, "none", false, 0, {}, {}},
    {Activation::Abs, "abs", false, 0, {1}, {1}},
    {Activation::ClippedRelu, "clippedrelu", false, 2, {2}, {}},
    {Activation::CappedRelu, "clippedrelu", false, 2, {}, {2}},
    {Activation::Gelu, "gelu", true, 0, {3, true}, {3, true}},
    {Activation::LeakyRelu, "leakyrelu", false, 1, {4}, {4}},
    {Activation::Relu, "relu", false, 0, {5, true}, {5, true}},
    {Activation::Sigmoid, "sigmoid", true, 0, {6}, {6, true}},
    {Activation::Tanh, "tanh", true, 2, {7}, {7}},
    {Activation::DGelu, "dgelu", true, 0, {8, true}, {8, true}},
    {Activation::DRelu, "drelu", false, 0, {}, {9, true}},
    {Activation::GeluScaling, "geluscaling", true, 1, {9}, {10}},
    {Activation::Silu, "silu", true, 0, {10}, {11, true}},
    {Activation::Swish, "swish", true, 1, {}, {12}},
    {Activation::Clamp, "clamp", false, 2, {}, {13, true}},
});

Selector selectorIn(const ActivationRow& row, const Convention& convention) {
    return convention.hasLaterActivations ? row.later : row.earlier;
}

std::vector<Activation> offeredBy(ActivationSet set, NumberType type, const Convention& convention, bool wantsSlopes) {
    std::vector<Activation> offered;
    for (const ActivationRow& row : activationRows) {
        const Selector selector = selectorIn(row, convention);
        const bool inSet = set == ActivationSet::All || (set == ActivationSet::HipblasltAll && selector.inHipblaslt);
        const bool hasType = wantsSlopes || !row.transcendental || type == NumberType::F32 || type == NumberType::F16;
        if (selector.value != 0 && inSet && hasType && isSlope(row.activation) == wantsSlopes) {
            offered.push_back(row.activation);
        }
    }
    return offered;
}

const ActivationRow& rowOf(Activation activation) {
    return *std::ranges::find(activationRows, activation, &ActivationRow::activation);
}

/// Each transcendental activation is an amplitude times a curve that stays within [-1, 1]. The hardware's exp and rcp
/// are good to 1 ulp, so the curve may be off by 8 ulps of f32 at 1.
Estimate scaledCurve(double amplitude, double curve) {
    constexpr double curveTolerance = 0x1p-20;
    if (std::isinf(amplitude)) {
        return {.value = curve == 0 ? 0 : amplitude, .orNan = curve == 0}; // The limit, or zero times infinity.
    }
    return {amplitude * curve, std::abs(amplitude) * curveTolerance};
}

double logistic(double x) {
    return 1 / (1 + std::exp(-x));
}

constexpr double rootOfTwoOverPi = 0.7978845608028654;
constexpr double cubicWeight = 0.044715;

/// (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3))) / 2.
double geluCurve(double x) {
    return logistic(2 * rootOfTwoOverPi * x * (1 + cubicWeight * x * x));
}

/// TensileLite's host and kernels give the constants of this formula six digits, which moves it as far again as the
/// hardware's error does. They cube x in f32, and an infinite cube times 0 is NaN.
Estimate geluSlope(double x) {
    constexpr double slopeTolerance = 0x1p-19;
    const double curve = geluCurve(x);
    const double bell = curve * (1 - curve);
    const double rise = bell == 0 ? 0 : 2 * rootOfTwoOverPi * x * (1 + 3 * cubicWeight * x * x) * bell;
    return {curve + rise, slopeTolerance, std::abs(x * x * x) > formatOf(NumberType::F32).largest};
}

Estimate activateInF32(Activation activation, double x, const std::array<double, 2>& arguments) {
    switch (activation) {
    case Activation::None: break;
    case Activation::Abs: return {std::abs(x)};
    case Activation::ClippedRelu: return {x > arguments[0] ? std::min(x, arguments[1]) : 0, 0, std::isnan(x)};
    case Activation::CappedRelu: return {std::min(x > arguments[0] ? x : 0, arguments[1]), 0, std::isnan(x)};
    case Activation::Clamp:
        // TensileLite's kernels turn NaN into one bound, and its reference into the other.
        return std::isnan(x) ? Estimate{(arguments[0] + arguments[1]) / 2, (arguments[1] - arguments[0]) / 2, true}
                             : Estimate{std::max(arguments[0], std::min(x, arguments[1]))};
    case Activation::DRelu: return {x > 0 ? 1.0 : 0.0};
    case Activation::Swish: return scaledCurve(x, logistic(x * arguments[0]));
    case Activation::LeakyRelu: return {x > 0 ? x : x * arguments[0]};
    case Activation::Relu: return {x > 0 ? x : 0, 0, std::isnan(x)};
    case Activation::Gelu: return scaledCurve(x, geluCurve(x));
    case Activation::DGelu: return geluSlope(x);
    case Activation::GeluScaling: return scaledCurve(x * arguments[0], geluCurve(x));
    case Activation::Sigmoid: return scaledCurve(1, logistic(x));
    case Activation::Silu: return scaledCurve(x, logistic(x));
    case Activation::Tanh: return scaledCurve(arguments[1], 2 * logistic(2 * x * arguments[0]) - 1);
    }
    return {x};
}

} // namespace

std::string_view nameOf(Activation activation) {
    return rowOf(activation).name;
}

bool isTranscendental(Activation activation) {
    return rowOf(activation).transcendental;
}

bool isSlope(Activation activation) {
    return activation == Activation::DGelu || activation == Activation::DRelu;
}

int argumentCountOf(Activation activation) {
    return rowOf(activation).arguments;
}

std::vector<Activation> activationsIn(ActivationSet set, NumberType compute) {
    return offeredBy(set, compute, runtime433, false);
}

std::uint32_t selectorOf(const Contract& contract, Activation activation) {
    return selectorIn(rowOf(activation), contract.convention).value;
}

std::optional<Activation> activationNamed(const Contract& contract, std::string_view name) {
    const auto* const found = std::ranges::find_if(activationRows, [&](const ActivationRow& row) {
        return row.name == name && selectorIn(row, contract.convention).value != 0;
    });
    return found == activationRows.end() ? std::nullopt : std::optional(found->activation);
}

NumberType activationTypeOf(const Contract& contract) {
    return contract.features.typeActivation.value_or(contract.typeCompute);
}

std::vector<Activation> slopesOf(const Contract& contract) {
    if (const auto only = contract.features.onlyActivation; only && isSlope(*only)) {
        return {*only};
    }
    // ActivationEnumWhiteList gives a gradient kernel no other, and it multiplies by whatever it makes of E.
    return offeredBy(contract.readsE() ? contract.activations : ActivationSet::None, activationTypeOf(contract),
                     contract.convention, true);
}

std::optional<Activation> forcedActivation(const Contract& contract) {
    const std::vector<Activation> slopes = slopesOf(contract);
    return slopes.empty() ? contract.features.onlyActivation : slopes.front();
}

std::vector<Activation> activationsOf(const Contract& contract) {
    if (const auto forced = forcedActivation(contract)) {
        return isSlope(*forced) ? std::vector<Activation>() : std::vector{*forced};
    }
    return offeredBy(contract.activations, activationTypeOf(contract), contract.convention, false);
}

Estimate activate(Activation activation, double x, const std::array<double, 2>& arguments, NumberType type) {
    Estimate estimate = activateInF32(activation, x, arguments);
    const int fewerBits = formatOf(NumberType::F32).precision - formatOf(type).precision;
    estimate.tolerance *= fewerBits > 0 ? 1 << fewerBits : 1;
    return estimate;
}

} // namespace kernelpin::gemm
