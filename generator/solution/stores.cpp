#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <numeric>

namespace kernelpin::solution {
namespace {

using config::automatic;

/// Enough to keep several loads of C in flight, without costing occupancy.
constexpr int batchRegisters = 16;

int resultBytes(const Solution& solution) {
    return 4 * solution.registersPerResult();
}

/// TensileLite's rule: batches and pauses pay only where a second workgroup has room to compute meanwhile.
void resolveBatchLimit(Solution& solution) {
    constexpr int smallLds = 32 * 1024;
    constexpr int largeAccumulators = 128 * 1024;
    constexpr int usualLimit = 16;
    config::Parameters& parameters = solution.parameters;
    if (solution.ldsBytes() > smallLds ||
        solution.a().rows * solution.b().rows * resultBytes(solution) > largeAccumulators) {
        parameters.numElementsPerBatchStore = 0;
        parameters.storePriorityOpt = false;
        parameters.storeSyncOpt = 0;
    } else {
        parameters.numElementsPerBatchStore = solution.problem.input == config::DataType::F64 ? 1 : usualLimit;
    }
}

/// With SourceSwap, neighbouring lanes hold neighbouring rows to begin with.
int automaticRemapWidth(const Solution& solution) {
    constexpr int usualStoreBytes = 8;
    if (solution.parameters.sourceSwap || !isPowerOfTwo(solution.a().rows)) {
        return 0;
    }
    return std::max(usualStoreBytes / config::bytesOf(solution.problem.output),
                    solution.a().rows / solution.target->waveSize);
}

/// Each wave gets an area of LDS that holds one batch, whose size is a power of two.
StoreSetup withRemap(const Solution& solution, int width) {
    StoreSetup stores = solution.stores;
    const int wanted = static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(stores.batchValues, width))));
    stores.batchValues = std::gcd(wanted, solution.a().waveTile * solution.matrix->resultsPerLane());
    const int waveSize = solution.target->waveSize;
    stores.remapWaveBytes = StoreSetup::remapPadding.apply(stores.batchValues * waveSize * resultBytes(solution));
    stores.remapOffset = stores.wavesMeet ? 0 : solution.ldsBytes();
    stores.ldsBytes = stores.remapOffset + solution.threads / waveSize * stores.remapWaveBytes;
    return stores;
}

} // namespace

Refusal applyVectorStore(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (parameters.vectorStore == 0) {
        parameters.storeVectorWidth = 1;
    }
    // The width now says all, and so the name needs no second token.
    parameters.vectorStore = automatic;
    return {};
}

Refusal chooseOutputCacheHints(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    const int known = solution.target->cacheHintBits;
    parameters.nonTemporalC &= solution.problem.useBeta ? known : 0;
    parameters.nonTemporalD &= known;
    parameters.nonTemporalE &= solution.problem.auxiliary ? known : 0;
    return {};
}

Refusal chooseStoreBatch(Solution& solution) {
    const config::Parameters& parameters = solution.parameters;
    if (parameters.numElementsPerBatchStore == automatic) {
        resolveBatchLimit(solution);
    }
    int vectors = batchRegisters / (parameters.storeVectorWidth * solution.registersPerResult());
    if (parameters.numElementsPerBatchStore > 0) {
        vectors = std::min(vectors, parameters.numElementsPerBatchStore);
    }
    solution.stores.batchValues = std::max(1, vectors) * parameters.storeVectorWidth;
    solution.stores.wavesMeet = parameters.localSplitU == 1 && solution.split.reduction != Reduction::LastArrival;
    return {};
}

Refusal chooseStoreRemap(Solution& solution) {
    int& width = solution.parameters.storeRemapVectorWidth;
    const bool isAutomatic = width == automatic;
    // A lane fetches its rows with one LDS read, and takes no more than it brought.
    width = std::min({isAutomatic ? automaticRemapWidth(solution) : width, widestAccess / resultBytes(solution),
                      solution.matrix->resultsPerLane()});
    if (width == 0) {
        return {};
    }
    const StoreSetup stores = withRemap(solution, width);
    if (stores.ldsBytes <= solution.target->ldsBytes) {
        solution.stores = stores;
    } else if (isAutomatic) {
        width = 0;
    } else {
        return reject(Rejection::LdsOverflow, "StoreRemapVectorWidth", width,
                      fmt::format("the kernel then needs {} bytes of LDS, and {} has {}", stores.ldsBytes,
                                  solution.target->name, solution.target->ldsBytes));
    }
    return {};
}

Refusal limitOccupancy(Solution& solution) {
    // No compute unit holds more workgroups than the default allows.
    const int unlimited = config::defaultParameters().maxOccupancy;
    int& workgroups = solution.parameters.maxOccupancy;
    const int share = solution.target->ldsBytes / workgroups;
    if (workgroups < unlimited && share > solution.ldsBytes()) {
        solution.claimedLdsBytes = share;
    } else {
        workgroups = unlimited;
    }
    return {};
}

} // namespace kernelpin::solution
