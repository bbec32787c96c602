#include "generator/solution/steps.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

/// The nine numbers of MatrixInstruction.
enum Field { M, N, K, Blocks, BlocksM, WaveTileM, WaveTileN, WavesM, WavesN };

constexpr int largestField = 1024;

target::MatrixInput matrixInputOf(config::DataType type) {
    using config::DataType;
    using target::MatrixInput;
    switch (type) {
    case DataType::F64: return MatrixInput::F64;
    case DataType::F16: return MatrixInput::F16;
    case DataType::Bf16: return MatrixInput::Bf16;
    case DataType::I8: return MatrixInput::I8;
    case DataType::F8: return MatrixInput::F8;
    case DataType::B8: return MatrixInput::B8;
    default: return MatrixInput::F32;
    }
}

Diagnostic rejectInstruction(const Solution& solution, Rejection rejection, std::string_view cause) {
    return reject(rejection, "MatrixInstruction", matrixInstructionText(solution.parameters), cause);
}

} // namespace

std::string matrixInstructionText(const config::Parameters& parameters) {
    return fmt::format("[{}]", fmt::join(parameters.matrixInstruction, ", "));
}

Refusal shapeWorkgroup(Solution& solution) {
    config::Parameters& parameters = solution.parameters;
    const int waveSize = solution.target->waveSize;
    if (parameters.wavefrontSize == config::automatic) {
        parameters.wavefrontSize = waveSize;
    }
    if (parameters.wavefrontSize != waveSize) {
        return reject(Rejection::WaveSize, "WavefrontSize", parameters.wavefrontSize,
                      fmt::format("{} runs waves of {}", solution.target->name, waveSize));
    }
    // As in TensileLite, this is a wish that a target may not grant.
    parameters.preloadKernArgs = parameters.preloadKernArgs && solution.target->preloadsArguments;
    const std::vector<int>& field = parameters.matrixInstruction;
    if (!std::ranges::all_of(field, [](int value) { return value >= 1 && value <= largestField; }) ||
        !isPowerOfTwo(field[BlocksM]) || field[BlocksM] > field[Blocks] ||
        field[WavesM] * field[WavesN] * waveSize > mostThreads) {
        return rejectInstruction(solution, Rejection::MatrixInstructionMalformed,
                                 "counts must be positive, blocks along M must divide the blocks, and a workgroup "
                                 "holds at most 1024 threads");
    }
    if (!isPowerOfTwo(field[WavesM] * field[WavesN])) {
        return unsupported("MatrixInstruction", matrixInstructionText(parameters));
    }

    auto& [a, b] = solution.inputs;
    // As in TensileLite, the blocks along M are used up before the waves are.
    const int spanM = field[BlocksM] * field[WavesM];
    a.blocks = std::min(spanM, field[Blocks]);
    b.blocks = field[Blocks] / a.blocks;
    a.waves = spanM / a.blocks;
    b.waves = field[WavesM] * field[WavesN] / a.waves;
    a.waveTile = field[WaveTileM];
    b.waveTile = field[WaveTileN];
    a.rowMultiple = parameters.assertFree0ElementMultiple;
    b.rowMultiple = parameters.assertFree1ElementMultiple;
    solution.threads = a.waves * b.waves * waveSize;
    return {};
}

Refusal chooseMatrixInstruction(Solution& solution) {
    const std::vector<int>& field = solution.parameters.matrixInstruction;
    auto first = matrixInputOf(solution.a().type);
    auto second = matrixInputOf(solution.b().type);
    if (solution.parameters.sourceSwap) {
        std::swap(first, second);
    }
    solution.matrix = findMatrixInstruction(solution.target->arch, first, second, {field[M], field[K], field[Blocks]});
    if (solution.matrix == nullptr || field[M] != field[N]) {
        return rejectInstruction(solution, Rejection::MatrixInstructionNotOnTarget,
                                 fmt::format("{} has no such instruction for {} inputs", solution.target->name,
                                             config::lettersOf(solution.problem.input)));
    }
    const int accumulators = solution.a().waveTile * solution.b().waveTile * solution.matrix->resultsPerLane() *
                             solution.registersPerResult();
    if (accumulators >= solution.target->vectorRegisters + solution.target->accumulationRegisters) {
        return rejectInstruction(solution, Rejection::RegisterOverflow,
                                 fmt::format("the accumulators alone take {} registers", accumulators));
    }
    if (solution.depth() < field[K] || solution.depth() % field[K] != 0) {
        return reject(Rejection::DepthNotMatrixMultiple, "DepthU", solution.depth(),
                      fmt::format("the matrix instruction takes {} elements of K at a time", field[K]));
    }
    for (InputTile& tile : solution.inputs) {
        tile.rows = field[M] * tile.blocks * tile.waveTile * tile.waves;
    }
    return {};
}

Refusal orientLds(Solution& solution) {
    solution.inputs[0].kContiguous = solution.problem.transposeA;
    solution.inputs[1].kContiguous = !solution.problem.transposeB;
    const bool anyKContiguous = solution.a().kContiguous || solution.b().kContiguous;
    int& transpose = solution.parameters.transposeLds;
    if (transpose == config::automatic) {
        transpose = anyKContiguous ? 1 : 0;
    } else if (transpose == 1 && !anyKContiguous) {
        return reject(Rejection::TransposeLdsWithoutKContiguous, "TransposeLDS", transpose,
                      "neither A nor B is contiguous along K");
    }
    for (InputTile& tile : solution.inputs) {
        tile.kContiguousInLds = transpose == 2 || (transpose == 1 && tile.kContiguous);
    }
    return {};
}

} // namespace kernelpin::solution
