// A 2:4 sparse input: the values that it keeps, and the index that says where they belong.
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"
#include "generator/target/sparse_instruction.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::automatic;

constexpr int dword = 4;
constexpr Grain valueGrain{2, 1};
/// Each kept value has two bits.
constexpr Grain indexGrain{8, 1};

Refusal findUnbuiltBesideSparse(const Solution& solution, const InputTile& sparse) {
    const config::ProblemType& problem = solution.problem;
    const config::Parameters& parameters = solution.parameters;
    const bool isNarrow = solution.isMicroscaled() || solution.a().isPacked() || solution.b().isPacked();
    if (isNarrow || problem.xf32 || problem.swizzleA || problem.swizzleB || problem.groupedGemm ||
        !problem.stridedBatched || (problem.sumsInput() && solution.summedInput().side == sparse.side)) {
        return unsupported("Sparse", std::to_string(static_cast<int>(problem.sparse)));
    }
    if (parameters.tdmInst != 0) {
        return unsupported("TDMInst", std::to_string(parameters.tdmInst));
    }
    return parameters.bAddrInterleave ? unsupported("BAddrInterleave", "1") : Refusal{};
}

InputTile indexTileOf(const Solution& solution, const InputTile& values) {
    InputTile index{.side = values.side,
                    .type = config::DataType::I8,
                    .memoryType = config::DataType::I8,
                    .rows = values.rows,
                    .blocks = values.blocks,
                    .waveTile = values.waveTile,
                    .waves = values.waves,
                    .vectorWidth = values.vectorWidth,
                    .rowMultiple = values.rowMultiple};
    index.holdsIndex = true;
    index.ldsType = index.type;
    index.kContiguous = index.kContiguousInLds = !solution.problem.metadataAcrossK;
    index.depthGrain = indexGrain;
    index.depth = indexGrain.of(solution.depth());
    index.readWidth = indexGrain.of(solution.readRun);
    index.cacheHints = solution.parameters.nonTemporalMetadata & solution.target->cacheHintBits;
    return index;
}

/// As in TensileLite, an index that cannot follow its values straight to LDS is staged.
bool canLoadToLds(const Solution& solution, InputTile index) {
    dealWithSpareLines(solution, index, dword);
    const bool isOneRun =
        index.lanesPerLine * dword == index.lineLength() || index.lanesPerLine >= solution.target->waveSize;
    return solution.input(index.side).route == Route::DirectToLds && index.kContiguous == index.kContiguousInLds &&
           index.loadWidth == dword && isOneRun && solution.parameters.ldsPadMetadata <= 0;
}

Refusal padIndex(config::Parameters& parameters, InputTile& index) {
    constexpr int bankRowBytes = 128;
    int& pad = parameters.ldsPadMetadata;
    int& block = parameters.ldsBlockSizePerPadMetadata;
    const int readBytes = index.kContiguousInLds ? index.readWidth : index.vectorWidth;
    if (pad == automatic) {
        // Lanes that read more than a bank apart leave banks idle, and a gap moves the later lanes onto those.
        const int gap = std::max(dword, readBytes);
        const bool skipsBanks = index.kContiguousInLds && index.depth * index.vectorWidth > gap;
        pad = skipsBanks && index.route == Route::Staged ? gap : 0;
        block = block == 0 ? automatic : block;
    }
    block = pad == 0 ? 0 : (block == automatic ? bankRowBytes : block);
    if (pad == 0) {
        return {};
    }
    index.padding = {pad, block != 0 ? block : (index.kContiguousInLds ? index.depth : index.rows)};
    if (index.padding.alignment() < std::min(dword, readBytes) || block % widestAccess != 0) {
        return reject(Rejection::LdsPadMisaligned, "LdsPadMetadata", pad,
                      fmt::format("{} bytes after every {} misalign the {}-byte reads", pad, index.padding.blockBytes,
                                  readBytes));
    }
    return {};
}

Refusal routeThroughLds(Solution& solution, InputTile& index) {
    config::Parameters& parameters = solution.parameters;
    index.kContiguousInLds = index.kContiguous && parameters.transposeLdsMetadata != 0;
    parameters.transposeLdsMetadata = index.kContiguousInLds == index.kContiguous ? automatic : 0;
    const bool mayLoadToLds = canLoadToLds(solution, index);
    index.route = mayLoadToLds && parameters.directToLdsMetadata ? Route::DirectToLds : Route::Staged;
    const int perThread = std::max(1, index.rows * index.depth / solution.threads);
    dealWithSpareLines(solution, index, index.route == Route::DirectToLds ? dword : perThread);
    if (Refusal refusal = padIndex(parameters, index)) {
        return refusal;
    }
    parameters.directToLdsMetadata |= !mayLoadToLds || parameters.ldsPadMetadata > 0;
    placeInLds(solution, index);
    return {};
}

Refusal routeToRegisters(InputTile& index) {
    if (!index.kContiguous && index.vectorWidth > 1) {
        return reject(Rejection::DirectToVgprLayout, nameFor(index, "VectorWidth"), index.vectorWidth,
                      "a lane loads an index with MetadataLayout 1 for one row at a time");
    }
    index.route = Route::DirectToVgpr;
    index.loadWidth = index.kContiguous ? index.readWidth : 1;
    return {};
}

void dropLdsSettings(config::Parameters& parameters) {
    parameters.ldsPadMetadata = parameters.ldsBlockSizePerPadMetadata = 0;
    parameters.transposeLdsMetadata = automatic;
    parameters.directToLdsMetadata = true;
}

} // namespace

Refusal checkSparseInput(Solution& solution) {
    if (!solution.sparseSide()) {
        return {};
    }
    config::Parameters& parameters = solution.parameters;
    InputTile& sparse = solution.inputs.at(static_cast<int>(*solution.sparseSide()));
    if (Refusal refusal = findUnbuiltBesideSparse(solution, sparse)) {
        return refusal;
    }
    if (parameters.directToVgprA || parameters.directToVgprB) {
        return reject(Rejection::SparseLayout, parameters.directToVgprA ? "DirectToVgprA" : "DirectToVgprB", 1,
                      "both inputs of a sparse product go through LDS");
    }
    // Configs of release 5 set SourceSwap for a sparse A too, where the hardware leaves no choice.
    const bool swaps = sparse.side == Side::B;
    if (parameters.sourceSwap != swaps && parameters.release != config::Release::Five) {
        return reject(Rejection::SparseLayout, "SourceSwap", parameters.sourceSwap ? 1 : 0,
                      fmt::format("{} is sparse, so it must be the instruction's first source", swaps ? 'B' : 'A'));
    }
    parameters.sourceSwap = swaps;
    sparse.depthGrain = valueGrain;
    parameters.assertSummationElementMultiple =
        std::max(parameters.assertSummationElementMultiple, indexGrain.elements);
    for (int* width : {&parameters.vectorWidthA, &parameters.vectorWidthB}) {
        *width = *width == automatic ? 1 : *width;
    }
    return {};
}

Refusal orderSparseDepth(Solution& solution) {
    if (solution.sparseSide()) {
        const target::SparseRuns runs = target::runsOf(*solution.matrix);
        for (InputTile& tile : solution.inputs) {
            tile.depthRun = tile.side == solution.sparseSide() ? valueGrain.of(runs.sparse) : runs.dense;
        }
    }
    return {};
}

Refusal placeIndex(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (!solution.sparseSide()) {
        dropLdsSettings(parameters);
        parameters.directToVgprSparseMetadata = false;
        parameters.nonTemporalMetadata = 0;
        return {};
    }
    InputTile& index = solution.index.emplace(indexTileOf(solution, solution.input(*solution.sparseSide())));
    parameters.nonTemporalMetadata = index.cacheHints;
    if (!parameters.directToVgprSparseMetadata) {
        return routeThroughLds(solution, index);
    }
    dropLdsSettings(parameters);
    return routeToRegisters(index);
}

} // namespace kernelpin::solution
