#include "harness/gemm/contract/activation.hpp"

#include <algorithm>
#include <cmath>

namespace kernelpin::gemm {
namespace {

struct ActivationRow {
    Activation activation;
    std::string_view name;
    bool transcendental;
    bool inHipblaslt;
};

constexpr std::array<ActivationRow, 10> rows{{
    {Activation::None, "none", false, true},
    {Activation::Abs, "abs", false, false},
    {Activation::ClippedRelu, "clippedrelu", false, false},
    {Activation::Gelu, "gelu", true, true},
    {Activation::LeakyRelu, "leakyrelu", false, false},
    {Activation::Relu, "relu", false, true},
    {Activation::Sigmoid, "sigmoid", true, false},
    {Activation::Tanh, "tanh", true, false},
    {Activation::GeluScaling, "geluscaling", true, false},
    {Activation::Silu, "silu", true, false},
}};

const ActivationRow& rowOf(Activation activation) {
    return *std::ranges::find(rows, activation, &ActivationRow::activation);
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

/// (1 + tanh(sqrt(2 / pi) * (x + 0.044715 x^3))) / 2.
double geluCurve(double x) {
    constexpr double rootOfTwoOverPi = 0.7978845608028654;
    constexpr double cubicWeight = 0.044715;
    return logistic(2 * rootOfTwoOverPi * x * (1 + cubicWeight * x * x));
}

} // namespace

std::string_view nameOf(Activation activation) {
    return rowOf(activation).name;
}

bool isTranscendental(Activation activation) {
    return rowOf(activation).transcendental;
}

std::vector<Activation> activationsIn(ActivationSet set, NumberType compute) {
    std::vector<Activation> offered;
    for (const ActivationRow& row : rows) {
        const bool inSet = set == ActivationSet::All || (set == ActivationSet::HipblasltAll && row.inHipblaslt);
        if (inSet && row.activation != Activation::None && (!row.transcendental || compute == NumberType::F32)) {
            offered.push_back(row.activation);
        }
    }
    return offered;
}

Estimate activate(Activation activation, double x, const std::array<double, 2>& arguments) {
    switch (activation) {
    case Activation::None: break;
    case Activation::Abs: return {std::abs(x)};
    case Activation::ClippedRelu: return {x > arguments[0] ? std::min(x, arguments[1]) : 0, 0, std::isnan(x)};
    case Activation::LeakyRelu: return {x > 0 ? x : x * arguments[0]};
    case Activation::Relu: return {x > 0 ? x : 0, 0, std::isnan(x)};
    case Activation::Gelu: return scaledCurve(x, geluCurve(x));
    case Activation::GeluScaling: return scaledCurve(x * arguments[0], geluCurve(x));
    case Activation::Sigmoid: return scaledCurve(1, logistic(x));
    case Activation::Silu: return scaledCurve(x, logistic(x));
    case Activation::Tanh: return scaledCurve(arguments[1], 2 * logistic(2 * x * arguments[0]) - 1);
    }
    return {x};
}

} // namespace kernelpin::gemm
