// LDSTrInst: which inputs are read from LDS with the instructions that transpose.
#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

/// The lanes that share an address must hold neighbouring rows, and a read must not run past a lane's share of K.
const target::TransposingRead* readFor(const Solution& solution, const InputTile& tile) {
    const auto* read = target::findTransposingRead(solution.target->arch, config::bitsOf(tile.type));
    const bool suits = read != nullptr && !tile.kContiguousInLds && tile.route != Route::DirectToVgpr &&
                       tile.ldsType == tile.type && solution.matrix->shape.size >= read->elements &&
                       solution.inputsOf(tile) % read->elements == 0;
    return suits ? read : nullptr;
}

} // namespace

Refusal chooseTransposingReads(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    if (!parameters.ldsTrInst) {
        return {};
    }
    if (!solution.target->hasTransposingReads) {
        return reject(Rejection::FeatureNotOnTarget, "LDSTrInst", 1,
                      fmt::format("{} has no transposing LDS reads", solution.target->name));
    }
    for (InputTile& tile : solution.inputs) {
        tile.transposingRead = readFor(solution, tile);
        if (tile.transposingRead != nullptr) {
            (tile.side == Side::A ? parameters.vectorWidthA : parameters.vectorWidthB) = 1;
        }
    }
    return {};
}

Refusal settleTransposingReads(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    parameters.ldsTrInst = false;
    for (const InputTile& tile : solution.inputs) {
        if (tile.transposingRead == nullptr) {
            continue;
        }
        parameters.ldsTrInst = true;
        if (tile.padding.alignment() < tile.transposingRead->alignment) {
            const auto [name, pad] = pick(tile, "LdsPad", parameters.ldsPadA, parameters.ldsPadB);
            return reject(Rejection::LdsPadMisaligned, name, pad,
                          fmt::format("a transposing read is aligned to {} bytes", tile.transposingRead->alignment));
        }
    }
    return {};
}

} // namespace kernelpin::solution
