// Inputs that only the f8f6f4 instructions take: floats of 4 and 6 bits, and any narrow float with block scales.
#include "generator/solution/byte_tile.hpp"
#include "generator/solution/steps.hpp"
#include "generator/target/narrow_instruction.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

using config::DataType;
using config::lettersOf;
using target::NarrowFormat;

NarrowFormat formatOf(DataType type) {
    switch (type) {
    case DataType::B8: return NarrowFormat::B8;
    case DataType::F6: return NarrowFormat::F6;
    case DataType::B6: return NarrowFormat::B6;
    case DataType::F4: return NarrowFormat::F4;
    default: return NarrowFormat::F8;
    }
}

bool needsNarrowInstruction(const Solution& solution) {
    return solution.isMicroscaled() || solution.a().isPacked() || solution.b().isPacked();
}

/// The key that makes this problem need such an instruction.
Diagnostic rejectProblem(const Solution& solution, Rejection rejection, std::string_view cause) {
    for (const InputTile& tile : solution.inputs) {
        if (const int block = solution.scalingOf(tile.side).block; block > 0) {
            return reject(rejection, nameFor(tile, "MXBlock"), block, cause);
        }
    }
    return reject(rejection, "DataType", lettersOf((solution.a().isPacked() ? solution.a() : solution.b()).type),
                  cause);
}

/// Lines are whole bytes, and K is whole blocks.
void raiseSizeMultiples(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    const auto raise = [](int& multiple, int least) { multiple = std::max(multiple, least); };
    int& depth = parameters.assertSummationElementMultiple;
    raise(solution.problem.transposeA ? depth : parameters.assertFree0ElementMultiple,
          packingOf(solution.a().type).elements);
    raise(solution.problem.transposeB ? parameters.assertFree1ElementMultiple : depth,
          packingOf(solution.b().type).elements);
    raise(depth, solution.scaleBlock());
}

} // namespace

config::ScaleType Solution::scaleTypeOf(Side side) const {
    const bool borrows = scalingOf(side).block == 0 && a().type == DataType::F4 && b().type == DataType::F4;
    return scalingOf(borrows ? (side == Side::A ? Side::B : Side::A) : side).type;
}

Refusal checkNarrowTypes(Solution& solution) {
    if (!needsNarrowInstruction(solution)) {
        return {};
    }
    if (!config::isNarrowFloat(solution.a().type)) {
        return rejectProblem(solution, Rejection::TypeCombination,
                             fmt::format("only fp8, fp6 and fp4 take scales, not {}", lettersOf(solution.a().type)));
    }
    if (!solution.target->hasScaledMatrices) {
        return rejectProblem(solution, Rejection::TypeNotOnTarget,
                             fmt::format("{} has no microscaled types", solution.target->name));
    }
    for (const InputTile& tile : solution.inputs) {
        if (tile.memoryType != tile.type) {
            return unsupported(nameFor(tile, "DataType"), lettersOf(tile.memoryType));
        }
        const int block = solution.scalingOf(tile.side).block;
        if (block > 0 && block != solution.scaleBlock()) {
            return reject(Rejection::MxScaleCombination, nameFor(tile, "MXBlock"), block,
                          "the instruction has one block size for both inputs");
        }
    }
    if (solution.parameters.bAddrInterleave) {
        return unsupported("BAddrInterleave", "1");
    }
    raiseSizeMultiples(solution);
    return {};
}

Refusal chooseNarrowInstruction(Solution& solution) {
    if (!needsNarrowInstruction(solution)) {
        return {};
    }
    const target::Target& target = *solution.target;
    target::NarrowOperation operation{solution.matrix->shape};
    if (findNarrowInstruction(target.arch, operation) == nullptr) {
        return rejectTile(solution, Rejection::MatrixInstructionNotOnTarget,
                          fmt::format("on {} this shape takes no scales, fp6 or fp4", target.name));
    }
    operation.scaleBlock = solution.scaleBlock();
    if (findNarrowInstruction(target.arch, operation) == nullptr) {
        return rejectProblem(solution, Rejection::MxScaleCombination,
                             fmt::format("{} has no blocks of that size", target.name));
    }
    for (InputTile& tile : solution.inputs) {
        const int source = (tile.side == Side::A) == solution.parameters.sourceSwap ? 1 : 0;
        operation.formats.at(source) = formatOf(tile.type);
        operation.scales.at(source) = static_cast<target::ScaleFormat>(solution.scaleTypeOf(tile.side));
        tile.depthRun = target::narrowDepthRun(formatOf(tile.type));
    }
    solution.matrix = findNarrowInstruction(target.arch, operation);
    if (solution.matrix == nullptr) {
        const config::ScaleType a = solution.scaleTypeOf(Side::A);
        const config::ScaleType b = solution.scaleTypeOf(Side::B);
        const bool blamesA = a != config::ScaleType::E8 && solution.scalingOf(Side::A).block > 0;
        return reject(
            Rejection::MxScaleCombination, blamesA ? "DataTypeMXSA" : "DataTypeMXSB", lettersOf(blamesA ? a : b),
            fmt::format("{} cannot multiply {} with {} scales by {} with {} scales", target.name,
                        lettersOf(solution.a().type), lettersOf(a), lettersOf(solution.b().type), lettersOf(b)));
    }
    return {};
}

Refusal checkPackedRoutes(Solution& solution) {
    for (const InputTile& tile : solution.inputs) {
        if (!tile.isPacked()) {
            continue;
        }
        if (tile.route == Route::DirectToVgpr) {
            return unsupported(nameFor(tile, "DirectToVgpr"), "1");
        }
        if (tile.route == Route::DirectToLds) {
            return unsupported("DirectToLds", std::to_string(solution.parameters.directToLds));
        }
        if (tile.kContiguous != tile.kContiguousInLds) {
            return reject(
                Rejection::PackedLayout, "TransposeLDS", solution.parameters.transposeLds,
                fmt::format("LDS writes move whole bytes, so they cannot transpose {}", lettersOf(tile.type)));
        }
        if (!tile.kContiguous && tile.transposingRead == nullptr) {
            if (solution.parameters.ldsTrInst) {
                return unsupported("LDSTrInst", "1");
            }
            return reject(Rejection::PackedLayout, "LDSTrInst", 0,
                          fmt::format("only a transposing read can gather {} along K", lettersOf(tile.type)));
        }
    }
    return {};
}

} // namespace kernelpin::solution
