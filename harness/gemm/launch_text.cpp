#include "harness/gemm/launch_text.hpp"

#include "harness/gemm/data/claims.hpp"
#include "harness/gemm/oracle/reference.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace kernelpin::gemm {
namespace {

/// A NaN is given by its bits, since its payload may be what matters.
std::string textOf(double value, NumberType type) {
    return std::isnan(value) ? fmt::format("nan({:#x})", formatOf(type).encode(value)) : fmt::format("{}", value);
}

std::string describeStrides(const DeviceProblem& problem) {
    const Placement& placement = problem.placement();
    std::vector<std::pair<std::string_view, const Layout*>> tensors{
        {"a", &placement.a}, {"b", &placement.b}, {"c", &placement.c}, {"d", &placement.d}};
    if (problem.contract().typeE) {
        tensors.emplace_back("e", &placement.e);
    }
    if (problem.contract().features.sparse) {
        tensors.emplace_back("meta", &placement.sparseMetadata);
    }
    if (problem.contract().blockScalingA) {
        tensors.emplace_back("mxa", &placement.blockScalesA);
    }
    if (problem.contract().blockScalingB) {
        tensors.emplace_back("mxb", &placement.blockScalesB);
    }
    std::string leading;
    std::string strides;
    for (const auto& [name, layout] : tensors) {
        leading += fmt::format(" ld{}={}", name, layout->leading);
        strides += fmt::format(" stride_{}={}", name, layout->batchStride);
    }
    return problem.launch().size.batch > 1 ? leading + strides : leading;
}

std::string describeEpilogue(const DeviceProblem& problem) {
    const Contract& contract = problem.contract();
    const Launch& launch = problem.launch();
    const Operands& operands = problem.operands();
    const auto scalar = [&](double real, double imaginary) {
        return textOf(real, contract.typeCompute) + (contract.isComplex() ? fmt::format("{:+}i", imaginary) : "");
    };
    std::string text = fmt::format(" alpha={} beta={}", scalar(operands.alpha, operands.imaginaryAlpha),
                                   scalar(operands.beta, operands.imaginaryBeta));
    text += launch.beta == Beta::InPlace ? " C=D" : (launch.beta == Beta::ZeroNoC ? " C=null" : "");
    const auto addScale = [&](std::string_view name, bool isTaken, const Matrix& scale, bool isVector) {
        if (isTaken) {
            text += fmt::format(" {}={}", name,
                                scale.empty() ? "null"
                                : isVector    ? "vector"
                                              : textOf(scale.values.front(), contract.typeCompute));
        }
    };
    const bool byVectors = contract.scaleAB == InputScale::Vector;
    addScale("scaleA", contract.scaleAB != InputScale::None, operands.scaleA, byVectors);
    addScale("scaleB", contract.scaleAB != InputScale::None, operands.scaleB, byVectors);
    addScale("scaleC", contract.scaleCD, operands.scaleC, false);
    addScale("scaleD", contract.scaleCD, operands.scaleD, false);
    addScale("scaleAlphaVec", contract.scaleAlphaVec != Along::Nothing, operands.scaleAlphaVec, true);
    if (contract.bias != Along::Nothing) {
        text += fmt::format(" bias={}", problem.placement().bias.base == 0 ? "null" : formatOf(launch.biasType).name);
        text += launch.size.batch > 1 ? fmt::format(" stride_bias={}", problem.placement().bias.batchStride) : "";
    }
    if (contract.choosesVectorDimension()) {
        text += fmt::format(" factorDim={:d}", launch.vectorsAlongN);
    }
    if (contract.activations != ActivationSet::None) {
        text += fmt::format(" activation={}", nameOf(launch.activation));
        text += launch.activation == Activation::None
                    ? ""
                    : fmt::format("({})", fmt::join(operands.activationArguments, ", "));
    }
    return text;
}

std::string describeOrder(const Contract& contract, const Launch& launch) {
    const Ordering& ordering = launch.ordering;
    std::string text = fmt::format(" WorkGroupMapping={} StaggerU={} (shift {}, mapping {})", ordering.workGroupMapping,
                                   ordering.staggerU, ordering.staggerShift, ordering.staggerMapping);
    if (ordering.xcc > 1) {
        text += fmt::format(" WorkGroupMappingXCC={} (group {})", ordering.xcc, ordering.xccGroup);
    }
    if (ordering.split > 1 && !contract.streamK) {
        text += fmt::format(" GlobalSplitU={}{}{}", ordering.split, ordering.splitCoalesced ? " coalesced" : "",
                            ordering.splitRoundRobin ? " round-robin" : "");
    }
    if (contract.host && contract.host->isShipped && !contract.streamK &&
        std::ranges::count(contract.orderings, ordering.split, &Ordering::split) == 0) {
        text += fmt::format(" (a caller's splitK of {}; it ships with {})", ordering.split,
                            contract.orderings.front().split);
    }
    if (contract.streamK && ordering.split > 1) {
        text += fmt::format(" grid={} ({} slices of each tile)", launch.streamKGrid, ordering.split);
    } else if (contract.streamK) {
        text += fmt::format(" grid={} ({} split tiles)", launch.streamKGrid, sharesOf(contract, launch).splitTiles);
    } else if (launch.flatGrid) {
        text += " grid=flat";
    }
    if (launch.interleaving != emulator::Interleaving::InOrder) {
        text += launch.interleaving == emulator::Interleaving::Reversed ? " workgroups=reversed"
                                                                        : " workgroups=alternating";
    }
    return launch.firmwarePreloads ? text : text + " firmware-preload=off";
}

/// A few values are listed. Of more, the zeros and those that are not finite are, and the range of the rest.
std::string summaryOf(const std::vector<double>& values, NumberType type) {
    constexpr std::size_t few = 4;
    std::vector<std::string> unusual;
    std::vector<double> ordinary;
    for (const double value : values) {
        if (value != 0 && std::isfinite(value)) {
            ordinary.push_back(value);
        } else if (const std::string text = textOf(value, type); std::ranges::count(unusual, text) == 0) {
            unusual.push_back(text);
        }
    }
    std::ranges::sort(ordinary);
    ordinary.erase(std::unique(ordinary.begin(), ordinary.end()), ordinary.end());
    if (ordinary.size() > few) {
        const auto [least, most] = std::ranges::minmax(ordinary, {}, [](double value) { return std::abs(value); });
        unusual.push_back(fmt::format("magnitudes {} to {}", std::abs(least), std::abs(most)));
    } else {
        std::ranges::transform(ordinary, std::back_inserter(unusual),
                               [&](double value) { return textOf(value, type); });
    }
    return fmt::format("{{{}}}", fmt::join(unusual, ", "));
}

std::vector<double> rowOf(const Matrix& matrix, std::size_t row, std::size_t batch) {
    std::vector<double> values(matrix.columns);
    for (std::size_t column = 0; column < matrix.columns; ++column) {
        values[column] = matrix.column(column, batch)[row];
    }
    return values;
}

} // namespace

std::string describeLaunch(const DeviceProblem& problem) {
    const Launch& launch = problem.launch();
    const Size& size = launch.size;
    const bool isClaimed = brokenClaims(problem.contract(), launch, problem.placement()).empty();
    return fmt::format("M={} N={} batch={} K={}{}{}{}{}", size.m, size.n, size.batch, size.k, describeStrides(problem),
                       describeEpilogue(problem), describeOrder(problem.contract(), launch),
                       isClaimed ? "" : " (a size that the kernel does not claim to handle)");
}

std::string describeCall(const DeviceCall& call) {
    const Launch& launch = call.first().launch();
    if (launch.onlyReduces) {
        return fmt::format("the bias reduction alone, M={} N={} bias={}", launch.size.m, launch.size.n,
                           formatOf(launch.biasType).name);
    }
    if (!launch.isGrouped()) {
        return describeLaunch(call.first()) + (launch.passing == Passing::PointerArrays ? " batches=pointers" : "");
    }
    std::string text =
        fmt::format("a group of {} {}", 1 + launch.laterMembers.size(),
                    launch.passing == Passing::UserArguments ? "with user arguments" : "behind a pointer");
    text += launch.spareWorkgroups == 0 ? "" : fmt::format(" and {} spare workgroups", launch.spareWorkgroups);
    for (const DeviceProblem& member : call.members()) {
        text += fmt::format("; GEMM {}: {}", member.launch().member.index, describeLaunch(member));
    }
    return text;
}

std::string describeTerms(const DeviceProblem& problem, const Element& element) {
    const Contract& contract = problem.contract();
    const Launch& launch = problem.launch();
    const Operands& operands = problem.operands();
    const auto placeIn = [](const Indices& indices, std::uint32_t index) -> std::size_t {
        return std::ranges::lower_bound(indices, index) - indices.begin();
    };
    const std::size_t row = placeIn(problem.excerpt().rows, element.row);
    const std::size_t column = placeIn(problem.excerpt().columns, element.column);
    const std::size_t batch = placeIn(problem.excerpt().batches, element.batch);

    std::string text = contract.isComplex() ? "for that element, the real parts are" : "for that element,";
    if (launch.readsAB()) {
        const double* const b = operands.b.column(column, batch);
        text += fmt::format(" A={} B={}", summaryOf(rowOf(operands.a, row, batch), contract.typeA),
                            summaryOf({b, b + operands.b.rows}, contract.typeB));
        if (contract.blockScalingA) {
            text += " mxa=" + summaryOf(rowOf(operands.blockScalesA, row, batch), contract.blockScalingA->type);
        }
        if (contract.blockScalingB) {
            text += " mxb=" + summaryOf(rowOf(operands.blockScalesB, column, batch), contract.blockScalingB->type);
        }
    }
    const auto add = [&](std::string_view name, const Matrix& matrix, NumberType type, std::size_t index) {
        text += matrix.empty() ? "" : fmt::format(" {}={}", name, textOf(matrix.values[index], type));
    };
    const std::size_t along = launch.vectorsAlongN ? column : row;
    add("C", operands.c, contract.typeD, (batch * operands.c.columns + column) * operands.c.rows + row);
    add("E", operands.e, contract.typeE.value_or(contract.typeD),
        (batch * operands.e.columns + column) * operands.e.rows + row);
    add("bias", operands.bias, launch.biasType, (launch.sharedBias ? 0 : batch) * operands.bias.rows + along);
    add("scaleAlphaVec", operands.scaleAlphaVec, contract.typeCompute, along);
    if (contract.scaleAB == InputScale::Vector) {
        add("scaleA", operands.scaleA, contract.typeCompute, row);
        add("scaleB", operands.scaleB, contract.typeCompute, column);
    }
    if (launch.activation != Activation::None) {
        text += fmt::format(" x={}", Reference(contract, launch, operands).linearColumn(column, batch)[row]);
    }
    return text;
}

} // namespace kernelpin::gemm
