// The launches in which one operand holds special values. Each is as small as holds them all.
#include "harness/gemm/data/edge_values.hpp"
#include "harness/gemm/data/special_operands.hpp"
#include "harness/gemm/plan/planner.hpp"

#include <algorithm>
#include <fmt/core.h>

namespace kernelpin::gemm {
namespace {

using enum Rest;
using Kind = Special::Kind;

/// Of a dimension along which nothing is special. More would cost the reference time, and show nothing new.
constexpr std::uint32_t fewLines = 32;

Launch specialLaunch(std::string name, const Special& special, const Size& size) {
    const bool usesC = special.kind == Kind::Addend || special.kind == Kind::Scalars || special.kind == Kind::TinyTerms;
    return {.name = std::move(name),
            .size = size,
            .beta = usesC ? Beta::General : Beta::ZeroNoC,
            .values = Values::Special,
            .special = special};
}

char letterOf(Side side) {
    return side == Side::A ? 'a' : 'b';
}

/// Along one side, whole tiles that hold `lines`; along the other, part of one, or `across` lines.
Size sizeAlong(const Contract& contract, Side side, std::size_t lines, std::uint32_t k, std::uint32_t across = 1) {
    const Extent& own = side == Side::A ? contract.m : contract.n;
    const Extent& other = side == Side::A ? contract.n : contract.m;
    const std::uint32_t length = own.tilesOver(lines) * own.tile;
    const std::uint32_t width = std::max(std::min(other.tile, fewLines), across);
    return {side == Side::A ? length : width, side == Side::A ? width : length, 1, k};
}

/// Three trips and a tail take the values through the warm-up, the loop, the drain and the tail's masks.
std::uint32_t depthOfEveryStage(const Planner& planner) {
    constexpr std::uint32_t valuesOfLine = 16;
    return fitted(std::max(planner.sizeOf({.k = {3, Some}}).k, valuesOfLine), planner.contract().k);
}

void addFactors(Planner& planner, Side side) {
    const Contract& contract = planner.contract();
    const int parts = factorParts(contract, side);
    for (int part = 0; part < parts; ++part) {
        const std::uint32_t k = depthOfEveryStage(planner);
        const std::string_view which = parts == 1 ? "special" : (part == 0 ? "tiny" : "huge");
        planner.add(specialLaunch(fmt::format("{}-{}", which, letterOf(side)), {Kind::Factor, side, part},
                                  sizeAlong(contract, side, factorLines(contract, side, part, k).size(), k)));
    }
}

/// A kernel has a copy of its narrowing for each element that a thread loads, in each stage. A line shows only one NaN,
/// so there are several lines for each copy.
void addNarrowedFactor(Planner& planner, Side side) {
    constexpr std::uint32_t linesPerCopy = 4;
    constexpr std::uint32_t mostLines = 1024;
    const Contract& contract = planner.contract();
    if (!contract.promises.narrowing || narrowedLines(contract, side).empty()) {
        return;
    }
    const std::uint32_t k = planner.sizeOf({.k = {3, Most}}).k;
    const std::uint32_t copies = k * (side == Side::A ? contract.m : contract.n).tile / contract.workgroupSize + 1;
    planner.add(specialLaunch(fmt::format("narrowed-{}", letterOf(side)), {Kind::Narrowed, side},
                              sizeAlong(contract, side, std::min(linesPerCopy * copies, mostLines), k)));
}

/// D shows each element of the input as it was rounded, if it holds such values and no activation bends them.
void addDitheredFactor(Planner& planner, Side side) {
    const Contract& contract = planner.contract();
    const Input input(contract, side);
    if (input.isDithered && formatOf(contract.typeD).precision >= input.multiplied.precision &&
        !formatOf(contract.typeD).isInteger() && !forcedActivation(contract)) {
        const std::uint32_t k = depthOfEveryStage(planner);
        planner.add(specialLaunch(fmt::format("dithered-{}", letterOf(side)), {Kind::DitheredInput, side},
                                  sizeAlong(contract, side, fewLines, k, k)));
    }
}

void addDitheredResults(Planner& planner) {
    const Contract& contract = planner.contract();
    if (contract.dithers(contract.typeD) && !forcedActivation(contract)) {
        planner.add(
            specialLaunch("dithered-d", {Kind::DitheredOutput}, sizeAlong(contract, Side::A, fewLines, 1, fewLines)));
    }
}

void addBlockScales(Planner& planner, Side side) {
    const Contract& contract = planner.contract();
    const auto& scaling = side == Side::A ? contract.blockScalingA : contract.blockScalingB;
    if (!scaling) {
        return;
    }
    const std::uint32_t block =
        std::max(contract.blockScalingA.value_or(*scaling).block, contract.blockScalingB.value_or(*scaling).block);
    planner.add(specialLaunch(fmt::format("block-scales-{}", letterOf(side)), {Kind::BlockScales, side},
                              sizeAlong(contract, side, scaleWindows, scaleWindows * block, scaleWindows)));
    const std::uint32_t k = depthOfEveryStage(planner);
    planner.add(specialLaunch(fmt::format("extreme-scales-{}", letterOf(side)), {Kind::ExtremeScales, side},
                              sizeAlong(contract, side, scaleWindows, k, k / block)));
}

/// With `rows` rows, and columns enough for every value of C.
Size sizeForAddends(const Contract& contract, std::uint32_t rows) {
    const auto count = static_cast<std::uint32_t>(valuesAcrossRange(formatOf(contract.typeD)).size());
    return {rows, std::max(std::min(contract.n.tile, fewLines), (count + rows - 1) / rows), 1, 0};
}

void addEpilogueOperands(Planner& planner) {
    const Contract& contract = planner.contract();
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const auto alongVectors = [&](const NumberFormat& format, std::uint32_t k) {
        return sizeAlong(contract, planner.vectorsRunAlongN() ? Side::B : Side::A, edgeValues(format).size(), k);
    };
    if (contract.useBeta) {
        // A whole tile and a ragged one, since each has stores of its own.
        planner.add(
            specialLaunch("special-c", {Kind::Addend}, sizeForAddends(contract, planner.sizeOf({{1, Most}}).m)));
    }
    for (const NumberType type : contract.addsBias() ? contract.biasTypes : std::vector<NumberType>()) {
        Launch launch = specialLaunch(fmt::format("special-bias-{}", formatOf(type).name), {Kind::Bias},
                                      alongVectors(formatOf(type), 0));
        launch.biasType = type;
        launch.keepsBiasType = true;
        planner.add(std::move(launch));
    }
    if (contract.scaleAlphaVec != Along::Nothing) {
        planner.add(specialLaunch("special-alpha-vector", {Kind::ScaleAlphaVec}, alongVectors(compute, 1)));
    }
    for (const Side side : {Side::A, Side::B}) {
        if (contract.scaleAB == InputScale::Vector) {
            planner.add(specialLaunch(fmt::format("special-scale-{}", letterOf(side)), {Kind::ScaleVector, side},
                                      sizeAlong(contract, side, edgeValues(compute).size(), 1)));
        }
    }
}

/// Each is tried where D has the range or the precision to show it.
void addScalars(Planner& planner) {
    const Contract& contract = planner.contract();
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const auto addIf = [&](bool shows, std::string name, int part) {
        if (shows && !compute.isInteger()) {
            planner.add(
                specialLaunch(std::move(name), {Kind::Scalars, Side::A, part}, sizeAlong(contract, Side::A, 1, 1)));
        }
    };
    addIf(showsLeastScalars(contract), "near-0", 0);
    addIf(contract.typeD == contract.typeCompute, "near-1", 1);
    addIf(formatOf(contract.typeD).part().type == NumberType::F64 && compute.part().type == NumberType::F64,
          "equal-words", 2);
    addIf(true, "top-bit", 3);
    for (int part = 0; part < 2 && contract.isComplex(); ++part) {
        planner.add(specialLaunch(fmt::format("near-{}-imaginary", part), {Kind::Scalars, Side::A, part, true},
                                  sizeAlong(contract, Side::A, 1, 1)));
    }
    // Where atomics flush D, only a term on its way there can show that the kernel keeps subnormals.
    if (contract.promises.specialValues && contract.losesSubnormalResults() &&
        (contract.scaleAlphaVec != Along::Nothing || contract.addsBias())) {
        planner.add(specialLaunch("tiny-terms", {Kind::TinyTerms}, sizeAlong(contract, Side::A, 1, 1)));
    }
}

/// C carries the sweep if it has the compute type's range. Otherwise products do, a part of the range at a time.
void addActivationSweeps(Planner& planner) {
    const Contract& contract = planner.contract();
    const NumberFormat& output = formatOf(contract.typeD);
    const NumberFormat& compute = formatOf(contract.typeCompute);
    const bool byAddend = contract.useBeta && output.greatestExponent() == compute.greatestExponent();
    const int parts = byAddend ? 1 : productParts(contract);
    const std::uint32_t rows = std::min(contract.m.tile, 2 * fewLines);
    for (const Activation activation : activationsOf(contract)) {
        for (int part = 0; part < parts; ++part) {
            const std::string name = fmt::format("{}-sweep", nameOf(activation));
            Launch launch = byAddend ? specialLaunch(name, {Kind::Addend}, sizeForAddends(contract, rows))
                                     : specialLaunch(fmt::format("{}-{}", name, part), {Kind::Products, Side::A, part},
                                                     {std::max(rows, fewLines / 2),
                                                      std::clamp(contract.n.tile, fewLines / 2, fewLines), 1, 1});
            launch.activation = activation;
            planner.add(std::move(launch));
        }
    }
}

} // namespace

void addSpecialOperands(Planner& planner) {
    for (const Side side : {Side::A, Side::B}) {
        addFactors(planner, side);
        addNarrowedFactor(planner, side);
        addDitheredFactor(planner, side);
        addBlockScales(planner, side);
    }
    addDitheredResults(planner);
    addEpilogueOperands(planner);
    addScalars(planner);
    addActivationSweeps(planner);
}

} // namespace kernelpin::gemm
