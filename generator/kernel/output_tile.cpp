#include "generator/kernel/output_tile.hpp"

#include "generator/kernel/die_mapping.hpp"
#include "generator/kernel/launch_words.hpp"
#include "generator/kernel/line_alignment.hpp"
#include "generator/kernel/loop/buffer_loader.hpp"
#include "generator/kernel/scalar_math.hpp"
#include "generator/solution/byte_tile.hpp"

namespace kernelpin::kernel {
namespace {

constexpr std::array sizeArguments{Argument::M, Argument::N};

OutputTile countTiles(Builder& b, const Solution& solution, const Entry& entry) {
    b.comment("The tile of this workgroup");
    OutputTile outputTile;
    for (const int side : {0, 1}) {
        const int rows = solution.inputs[side].rows;
        // Rounding the size up could wrap. An empty problem has no workgroup that comes here.
        const Reg lastRow = b.scalar(Op::SSubU32, {entry.word(sizeArguments[side]), 1});
        outputTile.spans[side].tiles = b.scalar(Op::SAddU32, {divideByConstant(b, lastRow, rows), 1});
    }
    return outputTile;
}

/// Takes the batch out of a flat number, and returns the rest. A batch has `slices` workgroups for each tile, or one.
Reg takeBatch(Builder& b, const Solution& solution, Reg serial, OutputTile& outputTile,
              std::optional<Reg> slices = {}) {
    if (!solution.problem.batched) {
        return serial;
    }
    const Reg tiles = b.scalar(Op::SMulI32, {outputTile.spans[0].tiles, outputTile.spans[1].tiles});
    const Division split = divide(b, serial, slices ? b.scalar(Op::SMulI32, {tiles, *slices}) : tiles);
    outputTile.batch = split.quotient;
    return split.remainder;
}

/// The workgroup's number in a flat grid. On gfx12 a host may also launch the tiles along N, with their slices, as y
/// and the batches as z. Those ids have only 16 bits; in a flat grid they are zero.
Reg flatPosition(Builder& b, const Solution& solution, const Entry& entry, Reg x, const OutputTile& outputTile,
                 std::optional<Reg> slices) {
    if (!entry.workgroupY) {
        return x;
    }
    Reg y = *entry.workgroupY;
    if (solution.problem.batched) {
        const Reg tiles = outputTile.spans[1].tiles;
        y = multiplyAdd(b, *entry.workgroupZ, slices ? b.scalar(Op::SMulI32, {tiles, *slices}) : tiles, y);
    }
    return multiplyAdd(b, y, outputTile.spans[0].tiles, x);
}

/// Takes the slice out of y, and returns the rest. Round robin makes it the slow part.
Reg takeSlice(Builder& b, const Entry& entry, Reg y, OutputTile& outputTile, Reg slices) {
    testField(b, entry, splitRoundRobin);
    const auto [slow, fast] = divide(b, y, b.scalar(Op::SCselectB32, {outputTile.spans[1].tiles, slices}));
    testField(b, entry, splitRoundRobin);
    outputTile.slice = b.scalar(Op::SCselectB32, {slow, fast});
    return b.scalar(Op::SCselectB32, {fast, slow});
}

/// Settles the batch and the slice. Returns the workgroup's number among those that share both.
Reg serialInGrid(Builder& b, const Solution& solution, const Entry& entry, Reg x, OutputTile& outputTile) {
    std::optional<Reg> slices;
    if (solution.split.hasSlices) {
        slices = readField(b, entry, splitFactor);
    }
    const Reg position = flatPosition(b, solution, entry, x, outputTile, slices);
    const Reg serial = takeBatch(b, solution, position, outputTile, slices);
    if (!slices) {
        return serial;
    }
    const auto [y, row] = divide(b, serial, outputTile.spans[0].tiles);
    return multiplyAdd(b, takeSlice(b, entry, y, outputTile, *slices), outputTile.spans[0].tiles, row);
}

/// Whether anything needs a tile's rows to be no more than the macro tile. A window may run on to the end of a line,
/// since no lane reaches beyond the tile. It may not take in more lines, whose span could pass 32 bits.
bool needsOwnRows(const Solution& solution, const InputTile& tile) {
    const bool loadsPlainLines = !tile.kContiguous && !solution.isMicroscaled() &&
                                 tile.route != solution::Route::TensorMover && raggedUnit(solution, asBytes(tile)) == 1;
    // Columns count the lines of D. The span of those bounds M so that even a vector along all of it fits a window.
    return !loadsPlainLines || tile.side == Side::B;
}

/// Finds the rows and columns of a tile whose indices are known.
void measureTile(Builder& b, const Solution& solution, const Entry& entry, OutputTile& outputTile) {
    for (const int side : {0, 1}) {
        const int rows = solution.inputs[side].rows;
        TileSpan& span = outputTile.spans[side];
        span.first = b.scalar(Op::SMulI32, {span.index, rows});
        span.rows = b.scalar(Op::SSubU32, {entry.word(sizeArguments[side]), span.first});
        if (needsOwnRows(solution, solution.inputs[side])) {
            span.rows = b.scalar(Op::SMinU32, {span.rows, rows});
        }
    }
    if (solution.parameters.bAddrInterleave) {
        interleaveColumns(b, solution, outputTile.spans[1]);
    }
}

/// Workgroups that run together should share rows of A and B in the L2 cache. So tiles are visited in bands that are
/// |mapping| tiles thick, across the band first. A positive mapping stacks the bands along N, a negative one along M.
void mapToBands(Builder& b, const Entry& entry, Reg serial, OutputTile& outputTile) {
    auto& [m, n] = outputTile.spans;
    const Reg mapping = b.scalar(Op::SSextI32I16, {entry.word(Argument::Mapping)});
    const Reg asked = b.scalar(Op::SMaxI32, {b.scalar(Op::SAbsI32, {mapping}), 1});
    b.emit(Op::SCmpLtI32, {mapping, 0});
    const Reg tilesAlong = b.scalar(Op::SCselectB32, {n.tiles, m.tiles});
    const Reg tilesAcross = b.scalar(Op::SCselectB32, {m.tiles, n.tiles});
    // A band that is no thicker than the problem has no more tiles than 32 bits can count.
    const Reg thickness = b.scalar(Op::SMinU32, {asked, tilesAcross});

    const auto [band, inBand] = divide(b, serial, b.scalar(Op::SMulI32, {thickness, tilesAlong}));
    const Reg bandStart = b.scalar(Op::SMulI32, {band, thickness});
    const Reg thisThickness = b.scalar(Op::SMinU32, {thickness, b.scalar(Op::SSubU32, {tilesAcross, bandStart})});
    const auto [along, inThickness] = divide(b, inBand, thisThickness);
    const Reg across = b.scalar(Op::SAddU32, {bandStart, inThickness});

    b.emit(Op::SCmpLtI32, {mapping, 0});
    m.index = b.scalar(Op::SCselectB32, {across, along});
    n.index = b.scalar(Op::SCselectB32, {along, across});
}

/// The number that StaggerUMapping picks to tell workgroups apart.
Reg staggerKey(Builder& b, const Entry& entry, const OutputTile& outputTile) {
    const auto& [m, n] = outputTile.spans;
    const std::array<Operand, 4> keys{m.index, n.index, outputTile.batch ? Operand(*outputTile.batch) : 0,
                                      tileNumber(b, outputTile)};

    const Reg mapping = b.scalar(Op::SLshrB32, {entry.word(Argument::SplitAndStagger), 29});
    Operand key = -1;
    for (int index = 0; index < std::ssize(keys); ++index) {
        b.emit(Op::SCmpEqU32, {mapping, index});
        key = b.scalar(Op::SCselectB32, {keys[index], key});
    }
    return key.reg;
}

} // namespace

OutputTile locateOwnTile(Builder& b, const Solution& solution, const Entry& entry) {
    const Reg x = entry.member ? entry.member->position : positionOnDies(b, solution, entry);
    OutputTile outputTile = countTiles(b, solution, entry);
    mapToBands(b, entry, serialInGrid(b, solution, entry, x, outputTile), outputTile);
    measureTile(b, solution, entry, outputTile);
    return outputTile;
}

OutputTile locateTile(Builder& b, const Solution& solution, const Entry& entry, Reg serial) {
    OutputTile outputTile = countTiles(b, solution, entry);
    mapToBands(b, entry, takeBatch(b, solution, serial, outputTile), outputTile);
    measureTile(b, solution, entry, outputTile);
    return outputTile;
}

Reg tilesOfMatrix(Builder& b, const Solution& solution, Reg m, Reg n) {
    // Rounding a size up could wrap. So does the last row of an empty matrix, which the minimum undoes.
    const auto along = [&](const InputTile& tile, Reg size) {
        const Reg lastTile = divideByConstant(b, b.scalar(Op::SSubU32, {size, 1}), tile.rows);
        return b.scalar(Op::SMinU32, {b.scalar(Op::SAddU32, {lastTile, 1}), size});
    };
    return b.scalar(Op::SMulI32, {along(solution.a(), m), along(solution.b(), n)});
}

Reg tileNumber(Builder& b, const OutputTile& outputTile) {
    const auto& [m, n] = outputTile.spans;
    return multiplyAdd(b, outputTile.batch ? multiplyAdd(b, *outputTile.batch, n.tiles, n.index) : n.index, m.tiles,
                       m.index);
}

Reg staggeredStart(Builder& b, const Entry& entry, const OutputTile& outputTile, Reg trips) {
    // Workgroups that start at different K spread over the memory channels. There are StaggerU starting points,
    // 2^shift trips apart, or the largest power of two that K has room for.
    b.comment("Stagger");
    const Reg shift = readField(b, entry, staggerShift);
    const Reg wanted = readField(b, entry, staggerPoints);
    const Reg points = b.scalar(Op::SMinU32, {wanted, b.scalar(Op::SLshrB32, {trips, shift})});
    // With no point at all the count of leading zeros is -1, and a shift by that clears the mask.
    const Reg mask = b.scalar(Op::SLshrB32, {0x7fffffff, b.scalar(Op::SFlbitI32B32, {points})});
    return b.scalar(Op::SLshlB32, {b.scalar(Op::SAndB32, {staggerKey(b, entry, outputTile), mask}), shift});
}

} // namespace kernelpin::kernel
