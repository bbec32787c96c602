#include "generator/solution/multiply_adds.hpp"
#include "generator/solution/steps.hpp"
#include "generator/target/sparse_instruction.hpp"

#include <fmt/format.h>

namespace kernelpin::solution {
namespace {

/// The nine numbers of MatrixInstruction.
enum Field { M, N, K, Blocks, BlocksM, WaveTileM, WaveTileN, WavesM, WavesN };

constexpr int largestField = 1024;

target::MatrixInput matrixInputOf(config::DataType type) {
    using config::DataType;
    using target::MatrixInput;
    switch (config::partOf(type)) {
    case DataType::F64: return MatrixInput::F64;
    case DataType::F16: return MatrixInput::F16;
    case DataType::Bf16: return MatrixInput::Bf16;
    case DataType::I8: return MatrixInput::I8;
    // The formats of fp6 and fp4 are chosen later, among the instructions of fp8's shapes.
    case DataType::F6:
    case DataType::B6:
    case DataType::F4:
    case DataType::F8: return MatrixInput::F8;
    case DataType::B8: return MatrixInput::B8;
    default: return MatrixInput::F32;
    }
}

std::string listText(std::span<const int> numbers) {
    return fmt::format("[{}]", fmt::join(numbers, ", "));
}

/// Every way to give a tile, as the nine numbers. With no instruction, each lane is a block of one element.
std::vector<int> nineNumbers(const config::Parameters& parameters) {
    std::vector<int> field = parameters.matrixInstruction;
    if (field.size() > BlocksM) {
        return field;
    }
    // Under LocalSplitU a split may be only part of a wave.
    const auto [threadsM, threadsN] = parameters.workGroup;
    const int lanes = std::min(parameters.wavefrontSize, threadsM * threadsN);
    if (field.empty()) {
        field = {1, 1, 1, lanes};
    }
    // WorkGroup's first number counts rows of instructions, and ThreadTile's second counts columns.
    const auto share = [](int whole, int parts) { return parts > 0 && whole % parts == 0 ? whole / parts : 0; };
    const int spanM = share(threadsM, field[M]);
    const int blocksM = std::min(spanM, field[Blocks]);
    const int wavesM = share(spanM, blocksM);
    field.insert(field.end(), {blocksM, parameters.threadTile[0], share(parameters.threadTile[1], field[N]), wavesM,
                               share(share(threadsM * threadsN, lanes), wavesM)});
    return field;
}

Refusal chooseWaveSize(Solution& solution) {
    const target::Target& target = *solution.target;
    int& lanes = solution.parameters.wavefrontSize;
    lanes = lanes == config::automatic ? target.waveSize : lanes;
    if (const target::Target* row = target.withWaves(lanes)) {
        solution.target = row;
        return {};
    }
    return reject(Rejection::WaveSize, "WavefrontSize", lanes,
                  fmt::format("{} runs waves of {}", target.name, target.waveSize));
}

/// Thread maps are made of bit fields, so threads along each side must come in powers of two.
Refusal checkCounts(const Solution& solution, const std::vector<int>& field) {
    const config::Parameters& parameters = solution.parameters;
    const int waveSize = solution.target->waveSize;
    const bool isShort = parameters.matrixInstruction.size() != field.size();
    if (isShort) {
        const auto [threadsM, threadsN] = parameters.workGroup;
        const int threads = threadsM * threadsN * parameters.localSplitU;
        const std::string text = listText(std::array{threadsM, threadsN, parameters.localSplitU});
        if (threads % waveSize != 0 || threads > mostThreads) {
            return reject(Rejection::WorkgroupNotWholeWaves, "WorkGroup", text,
                          fmt::format("that is {} threads, and a workgroup holds whole waves of {}, up to {} threads",
                                      threads, waveSize, mostThreads));
        }
        const bool maySplitWave = parameters.release == config::Release::Tensile &&
                                  parameters.matrixInstruction.empty() && parameters.storeRemapVectorWidth == 0;
        if (!isPowerOfTwo(threadsM * threadsN) || (threadsM * threadsN < waveSize && !maySplitWave)) {
            return unsupported("WorkGroup", text);
        }
    }
    if (!std::ranges::all_of(field, [](int value) { return value >= 1 && value <= largestField; }) ||
        !isPowerOfTwo(field[BlocksM]) || field[BlocksM] > field[Blocks] ||
        field[WavesM] * field[WavesN] * waveSize > mostThreads) {
        return rejectTile(solution, Rejection::MatrixInstructionMalformed,
                          isShort ? "WorkGroup must span whole instructions along M, and ThreadTile along N"
                                  : "counts must be positive, blocks along M must divide the blocks, and a workgroup "
                                    "holds at most 1024 threads");
    }
    if (!isPowerOfTwo(field[WavesM] * field[WavesN])) {
        return unsupported("MatrixInstruction", listText(field));
    }
    return {};
}

} // namespace

Diagnostic rejectTile(const Solution& solution, Rejection rejection, std::string_view cause) {
    const config::Parameters& parameters = solution.parameters;
    return parameters.matrixInstruction.empty()
               ? reject(rejection, "ThreadTile", listText(parameters.threadTile), cause)
               : reject(rejection, "MatrixInstruction", listText(parameters.matrixInstruction), cause);
}

Refusal shapeWorkgroup(Solution& solution) {
    if (Refusal refusal = chooseWaveSize(solution)) {
        return refusal;
    }
    config::Parameters& parameters = solution.parameters;
    const int waveSize = solution.target->waveSize;
    const std::vector<int> field = nineNumbers(parameters);
    if (Refusal refusal = checkCounts(solution, field)) {
        return refusal;
    }
    // As in TensileLite, a target that leaves no choice settles these.
    parameters.preloadKernArgs = parameters.preloadKernArgs && solution.target->preloadsArguments;
    parameters.miArchVgpr =
        !parameters.matrixInstruction.empty() && (parameters.miArchVgpr || solution.target->accumulationRegisters == 0);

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
    solution.threads = a.waves * b.waves * (parameters.matrixInstruction.empty() ? field[Blocks] : waveSize);
    return {};
}

Refusal chooseMatrixInstruction(Solution& solution) {
    const std::vector<int> field = nineNumbers(solution.parameters);
    const bool hasInstruction = !solution.parameters.matrixInstruction.empty();
    auto first = matrixInputOf(solution.a().type);
    auto second = matrixInputOf(solution.b().type);
    if (solution.problem.xf32) {
        first = second = solution.problem.xf32ByBf16 ? target::MatrixInput::Bf16 : target::MatrixInput::Xf32;
    }
    if (solution.parameters.sourceSwap) {
        std::swap(first, second);
    }
    const bool isSparse = solution.sparseSide().has_value();
    solution.matrix =
        findAmong(isSparse ? target::allSparseInstructions() : target::allMatrixInstructions(), *solution.target, first,
                  second, {field[M], field[K], hasInstruction ? field[Blocks] : solution.target->waveSize});
    if (solution.matrix == nullptr && !hasInstruction) {
        solution.matrix = packedMultiplyAddOf(solution);
    }
    if (solution.matrix == nullptr && !hasInstruction && !isSparse) {
        return unsupported("MatrixInstruction", "[]");
    }
    if (solution.matrix == nullptr || field[M] != field[N] || solution.matrix->isMultiplyAdd() == hasInstruction) {
        return rejectTile(solution, Rejection::MatrixInstructionNotOnTarget,
                          fmt::format("{} has no such instruction for {}{} inputs", solution.target->name,
                                      isSparse ? "sparse " : "",
                                      solution.problem.xf32 ? "X" : config::lettersOf(solution.problem.input)));
    }
    const int accumulators = solution.a().waveTile * solution.b().waveTile * solution.matrix->resultsPerLane() *
                             solution.registersPerResult();
    if (accumulators >= solution.target->vectorRegisters + solution.target->accumulationRegisters) {
        return rejectTile(solution, Rejection::RegisterOverflow,
                          fmt::format("the accumulators alone take {} registers", accumulators));
    }
    if (const int depth = solution.matrix->shape.depth; solution.depth() < depth || solution.depth() % depth != 0) {
        return reject(Rejection::DepthNotMatrixMultiple, "DepthU", solution.depth(),
                      fmt::format("the matrix instruction takes {} elements of K at a time", depth));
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
        // A multiply-add takes one K of many rows.
        transpose = anyKContiguous && !solution.matrix->isMultiplyAdd() ? 1 : 0;
    } else if (transpose == 1 && !anyKContiguous) {
        return reject(Rejection::TransposeLdsWithoutKContiguous, "TransposeLDS", transpose,
                      "neither A nor B is contiguous along K");
    }
    for (InputTile& tile : solution.inputs) {
        const bool isForced =
            tile.side == Side::A ? solution.parameters.unrollMajorLdsA : solution.parameters.unrollMajorLdsB;
        tile.kContiguousInLds = isForced || transpose == 2 || (transpose == 1 && tile.kContiguous);
    }
    return {};
}

} // namespace kernelpin::solution
