#include "generator/solution/derive.hpp"

#include "generator/solution/steps.hpp"

namespace kernelpin::solution {
namespace {

constexpr auto steps = std::to_array<Step>({
    {checkTypes},
    {chooseMemoryTypes, {checkTypes}},
    {checkNarrowTypes, {chooseMemoryTypes}},
    {checkBiasTypes},
    {checkAuxiliaryType},
    {checkVectorDirections},
    {checkEpilogueTypes, {chooseMemoryTypes}},
    {applySubtileRules},
    {checkSparseInput, {checkNarrowTypes, applySubtileRules}},
    {shapeWorkgroup, {checkNarrowTypes}},
    {splitWorkgroup, {shapeWorkgroup}},
    {chooseMatrixInstruction, {checkSparseInput, shapeWorkgroup}},
    {orderSparseDepth, {chooseMatrixInstruction}},
    {chooseNarrowInstruction, {chooseMatrixInstruction}},
    {chooseSplit, {checkEpilogueTypes}},
    {checkGroup, {chooseSplit}},
    {checkPointerArrays, {chooseSplit}},
    {chooseDieMapping},
    {applyScheduleAlgorithm, {applySubtileRules}},
    {orientLds, {chooseMatrixInstruction}},
    {chooseLoadInstruction, {orientLds}},
    {chooseScaleFormat, {chooseLoadInstruction}},
    {chooseRoutes, {chooseLoadInstruction}},
    {swizzleInputs, {splitWorkgroup, chooseRoutes}},
    {chooseTransposingReads, {chooseNarrowInstruction, chooseRoutes}},
    {chooseVectorWidths, {chooseTransposingReads}},
    {checkScaleReads, {chooseScaleFormat, chooseVectorWidths}},
    {checkPackedRoutes, {chooseTransposingReads}},
    {chooseIterateMode, {chooseVectorWidths}},
    {chooseLocalReadWidth, {chooseNarrowInstruction, swizzleInputs}},
    {chooseGlobalReadWidths, {chooseVectorWidths, chooseLocalReadWidth}},
    {dealLoads, {chooseGlobalReadWidths}},
    {settleDirectToLds, {checkPackedRoutes, dealLoads}},
    {checkThreadSeparation, {settleDirectToLds}},
    {chooseLoadAddressing, {dealLoads}},
    {chooseInputCacheHints},
    {checkRingShift, {dealLoads}},
    {applyVectorStore},
    {chooseStoreWidth, {chooseVectorWidths, applyVectorStore}},
    {chooseLocalPrefetch, {applyScheduleAlgorithm, chooseLocalReadWidth}},
    {chooseLaunchValues, {chooseLoadInstruction}},
    {padLds, {chooseIterateMode, settleDirectToLds}},
    {placeIndex, {chooseInputCacheHints, padLds}},
    {placeScales, {chooseScaleFormat, placeIndex}},
    {planTransfers, {placeScales}},
    {settleTransposingReads, {padLds}},
    {reserveSplitLds, {placeScales}},
    {checkPrefetchDepth, {applyScheduleAlgorithm, settleDirectToLds}},
    {checkCacheWarming},
    {chooseSpareBuffer, {placeScales, checkPrefetchDepth}},
    {chooseLdsBuffers, {reserveSplitLds, chooseSpareBuffer}},
    {choosePointerSwap, {chooseLdsBuffers}},
    {resolveIssueOrder, {applyScheduleAlgorithm, settleDirectToLds}},
    {chooseOutputCacheHints, {chooseInputCacheHints}},
    {chooseStoreBatch, {chooseSplit, chooseStoreWidth, chooseLdsBuffers}},
    {chooseStoreRemap, {chooseStoreBatch}},
    {checkReductions, {chooseStoreRemap}},
    {reserveGatherLds, {chooseStoreRemap}},
    {limitOccupancy, {reserveGatherLds}},
});

/// The rules of an unbuilt setting are unknown here, so these come before any rejection.
std::vector<Diagnostic> findUnbuilt(const config::ProblemType& problem, const config::Parameters& parameters) {
    std::vector<Diagnostic> found;
    for (const auto* settings : {&problem.unbuilt, &parameters.unbuilt}) {
        for (const config::UnbuiltSetting& setting : *settings) {
            found.push_back(unsupported(setting.name, setting.value));
        }
    }
    const auto require = [&](bool isBuilt, std::string_view name, int value) {
        if (!isBuilt) {
            found.push_back(unsupported(name, std::to_string(value)));
        }
    };
    const auto requirePowerOfTwo = [&](std::string_view name, int value) {
        require(value < 0 || isPowerOfTwo(value), name, value);
    };
    require(parameters.staggerUMapping <= 4, "StaggerUMapping", parameters.staggerUMapping);
    // What a debug kernel leaves in a split tile is defined as the sum over a start of K, and a ring shift has none.
    require(parameters.debugStreamK == 0 || !parameters.kRingShift, "DebugStreamK", parameters.debugStreamK);
    require(parameters.streamK <= 3, "StreamK", parameters.streamK);
    requirePowerOfTwo("VectorWidthA", parameters.vectorWidthA);
    requirePowerOfTwo("VectorWidthB", parameters.vectorWidthB);
    return found;
}

} // namespace

std::span<const Step> derivationSteps() {
    return steps;
}

std::variant<Solution, std::vector<Diagnostic>>
derive(const config::ProblemType& problem, const config::Parameters& parameters, const target::Target& target) {
    std::vector<Diagnostic> diagnostics = findUnbuilt(problem, parameters);
    if (!diagnostics.empty()) {
        return diagnostics;
    }
    Solution solution{problem, parameters, &target};
    solution.inputs[1].side = Side::B;
    for (const Step& step : derivationSteps()) {
        if (Refusal refusal = step.run(solution)) {
            diagnostics.push_back(std::move(*refusal));
            return diagnostics;
        }
    }
    return solution;
}

Solution readingAtUse(Solution solution) {
    solution.readsAtUse = true;
    return solution;
}

} // namespace kernelpin::solution
