#include "generator/kernel/matrix_layout.hpp"

namespace kernelpin::kernel {
namespace {

/// Rows that one instruction covers.
int instructionRows(const Solution& solution, const InputTile& tile) {
    return solution.matrix->shape.size * tile.blocks;
}

ThreadMap waveRow(const Solution& solution, const InputTile& tile) {
    const int first = log2Of(solution.target->waveSize * (tile.side == Side::A ? 1 : solution.a().waves));
    return ThreadMap::field(first, tile.waves) * instructionRows(solution, tile);
}

/// The block number sits in the lane bits above the row; its low part runs along M.
ThreadMap blockRowOfLane(const Solution& solution, const InputTile& tile) {
    const int size = solution.matrix->shape.size;
    return ThreadMap::field(log2Of(size * (tile.side == Side::A ? 1 : solution.a().blocks)), tile.blocks) * size;
}

/// The instruction's first source gives the rows of its result, which run across registers. The second gives the
/// columns, which run across lanes.
bool isFirstSource(const Solution& solution, const InputTile& tile) {
    return (tile.side == Side::A) != solution.parameters.sourceSwap;
}

/// A result of up to 4x4 is too small to fill a wave, so its blocks lie across lanes. Larger ones lie across registers.
bool blocksInLanes(const Solution& solution) {
    return solution.matrix->shape.size <= 4;
}

/// Lanes before the result's row first changes.
int lanesPerResultRow(const Solution& solution) {
    const target::MatrixShape& shape = solution.matrix->shape;
    return shape.size * (blocksInLanes(solution) ? shape.blocks : 1);
}

/// The first row of an instruction's result that a lane holds.
ThreadMap resultRowOfLane(const Solution& solution) {
    const int lanes = lanesPerResultRow(solution);
    const int run = solution.matrix->resultRun();
    if (solution.matrix->halvesResultRuns()) {
        return ThreadMap::field(log2Of(lanes), 2) * (2 * run) + ThreadMap::field(log2Of(2 * lanes), 2) * run;
    }
    return ThreadMap::field(log2Of(lanes), solution.target->waveSize / lanes) * run;
}

} // namespace

ThreadMap inputRowOfThread(const Solution& solution, const InputTile& tile) {
    const ThreadMap row = ThreadMap::field(0, solution.matrix->shape.size);
    return (row + blockRowOfLane(solution, tile) + waveRow(solution, tile)) * tile.vectorWidth;
}

int inputRowOfFragment(const Solution& solution, const InputTile& tile, int fragment) {
    const int inVector = fragment % tile.vectorWidth;
    return (fragment - inVector) * instructionRows(solution, tile) * tile.waves + inVector;
}

ThreadMap inputDepthOfThread(const Solution& solution, int run) {
    const target::MatrixShape& shape = solution.matrix->shape;
    return ThreadMap::field(log2Of(shape.size * shape.blocks), solution.matrix->depthLanes()) * run;
}

ThreadMap resultRowOfThread(const Solution& solution, const InputTile& tile) {
    const ThreadMap row =
        isFirstSource(solution, tile) ? resultRowOfLane(solution) : ThreadMap::field(0, solution.matrix->shape.size);
    const ThreadMap block = blocksInLanes(solution) ? blockRowOfLane(solution, tile) : ThreadMap();
    return (row + block + waveRow(solution, tile)) * tile.vectorWidth;
}

int resultRowOfElement(const Solution& solution, const InputTile& tile, int fragment, int element) {
    const target::MatrixInstruction& matrix = *solution.matrix;
    const int perBlock = matrix.resultsPerLane() / (blocksInLanes(solution) ? 1 : matrix.shape.blocks);
    const int block = element / perBlock;
    int row = (tile.side == Side::A ? block % tile.blocks : block / solution.a().blocks) * matrix.shape.size;
    if (isFirstSource(solution, tile)) {
        const int inRun = element % matrix.resultRun();
        row += (element % perBlock - inRun) * (solution.target->waveSize / lanesPerResultRow(solution)) + inRun;
    }
    return row * tile.vectorWidth + inputRowOfFragment(solution, tile, fragment);
}

} // namespace kernelpin::kernel
