#pragma once

#include "generator/solution/rejection.hpp"
#include "generator/solution/solution.hpp"

#include <optional>

// The steps of derivation. Each fills in part of a solution, or says why it cannot. derive.cpp gives their order.
namespace kernelpin::solution {

using Refusal = std::optional<Diagnostic>;

constexpr int mostThreads = 1024;

// types.cpp
Refusal checkTypes(Solution& solution);
Refusal chooseMemoryTypes(Solution& solution);
Refusal checkBiasTypes(Solution& solution);
Refusal checkAuxiliaryType(Solution& solution);
Refusal checkVectorDirections(Solution& solution);

// epilogue.cpp
Refusal checkEpilogueTypes(Solution& solution);
Refusal reserveGatherLds(Solution& solution);
Refusal checkReductions(Solution& solution);

// tiling.cpp
Refusal shapeWorkgroup(Solution& solution);
Refusal chooseMatrixInstruction(Solution& solution);
Refusal orientLds(Solution& solution);

// routes.cpp
Refusal splitWorkgroup(Solution& solution);
Refusal chooseRoutes(Solution& solution);
Refusal dealLoads(Solution& solution);
Refusal chooseLoadAddressing(Solution& solution);
Refusal chooseInputCacheHints(Solution& solution);
Refusal checkRingShift(Solution& solution);

// direct_to_lds.cpp
bool asksDirectToLds(const Solution& solution, const InputTile& tile);
/// What one load of a wave fills.
int directLoadBytes(const Solution& solution, const InputTile& tile);
Refusal settleDirectToLds(Solution& solution);

// thread_separation.cpp
Refusal checkThreadSeparation(Solution& solution);

// split.cpp
Refusal chooseSplit(Solution& solution);
Refusal chooseDieMapping(Solution& solution);

// launch_form.cpp
Refusal checkGroup(Solution& solution);
Refusal checkPointerArrays(Solution& solution);

// widths.cpp
Refusal chooseVectorWidths(Solution& solution);
Refusal chooseLocalReadWidth(Solution& solution);
Refusal chooseGlobalReadWidths(Solution& solution);
Refusal chooseStoreWidth(Solution& solution);

// lds_layout.cpp
/// Puts a padded tile after those that the buffer already has.
void placeInLds(Solution& solution, InputTile& tile);
Refusal padLds(Solution& solution);
Refusal reserveSplitLds(Solution& solution);
Refusal chooseLdsBuffers(Solution& solution);

// narrow_floats.cpp
Refusal checkNarrowTypes(Solution& solution);
Refusal chooseNarrowInstruction(Solution& solution);
Refusal checkPackedRoutes(Solution& solution);

// scale_tiles.cpp
Refusal applySubtileRules(Solution& solution);
Refusal chooseScaleFormat(Solution& solution);
Refusal checkScaleReads(Solution& solution);
Refusal placeScales(Solution& solution);

// sparse.cpp
Refusal checkSparseInput(Solution& solution);
Refusal orderSparseDepth(Solution& solution);
Refusal placeIndex(Solution& solution);

// swizzle.cpp
Refusal swizzleInputs(Solution& solution);

// tensor_mover.cpp
/// The most bytes between two pads that the mover's descriptor can state.
constexpr int largestMoverBlock = 1024;
Refusal chooseLoadInstruction(Solution& solution);
/// The widest automatic vector whose rows the mover can still pad as one block.
int widestMovedVector(const Solution& solution, const InputTile& tile);
Refusal chooseIterateMode(Solution& solution);
Refusal planTransfers(Solution& solution);

// transposing_reads.cpp
Refusal chooseTransposingReads(Solution& solution);
Refusal settleTransposingReads(Solution& solution);

// stores.cpp
Refusal applyVectorStore(Solution& solution);
Refusal chooseOutputCacheHints(Solution& solution);
Refusal chooseStoreBatch(Solution& solution);
Refusal chooseStoreRemap(Solution& solution);
Refusal limitOccupancy(Solution& solution);

// pipeline.cpp
/// The LDS buffers that the loads need, unless 1LDSBuffer saves one.
int buffersForPrefetch(const Solution& solution);
Refusal applyScheduleAlgorithm(Solution& solution);
Refusal chooseLocalPrefetch(Solution& solution);
Refusal checkPrefetchDepth(Solution& solution);
Refusal checkCacheWarming(Solution& solution);
Refusal chooseSpareBuffer(Solution& solution);
Refusal choosePointerSwap(Solution& solution);
Refusal resolveIssueOrder(Solution& solution);
Refusal chooseLaunchValues(Solution& solution);

/// A parameter that exists once for A and once for B.
struct SideParameter {
    std::string name;
    int& value;
};

inline std::string nameFor(const InputTile& tile, std::string_view stem) {
    return std::string(stem) + (tile.side == Side::A ? 'A' : 'B');
}

inline SideParameter pick(const InputTile& tile, std::string_view stem, int& forA, int& forB) {
    return {nameFor(tile, stem), tile.side == Side::A ? forA : forB};
}

// byte_padding.cpp
struct PadParameters {
    SideParameter pad;
    SideParameter block;
};
/// Resolves both parameters, taking what is automatic from `preferred`, and pads the tile.
Refusal padByteLines(InputTile& tile, const PadParameters& asked, LdsPadding preferred);
LdsPadding automaticBytePadding(const InputTile& tile);

/// A rejection that names whichever parameter shapes the tile: MatrixInstruction, or ThreadTile where that is empty.
Diagnostic rejectTile(const Solution& solution, Rejection rejection, std::string_view cause);

} // namespace kernelpin::solution
