// Shapes and pass counts are those of AMD's instruction sets. Wait states follow LLVM's
// GCNHazardRecognizer (checkMAIHazards90A, checkMAIVALUHazards).
#include "generator/target/matrix_instruction.hpp"

#include <algorithm>
#include <array>
#include <fmt/core.h>
#include <vector>

namespace kernelpin::target {
namespace {

using enum MatrixInput;

/// F8 stands for all four pairs of 8-bit floats.
struct Row {
    MatrixInput input;
    MatrixShape shape;
    std::array<int, 3> passes; ///< On gfx90a, gfx942 and gfx950; 0 where it is absent.
};

// clang-format off
constexpr Row instructionRows[]{
    {F32,  {32, 1, 2},   {16, 16, 16}},
    {F32,  {32, 2, 1},   {16, 16, 16}},
    {F32,  {16, 1, 4},   { 8,  8,  8}},
    {F32,  {16, 4, 1},   { 8,  8,  8}},
    {F32,  {4, 1, 16},   { 2,  2,  2}},
    {Xf32, {32, 4, 1},   { 0,  8,  0}},
    {Xf32, {16, 8, 1},   { 0,  4,  0}},
    {F64,  {16, 4, 1},   { 8,  8, 16}},
    {F64,  {4, 4, 4},    { 4,  4,  4}},
    {F16,  {32, 4, 2},   {16, 16, 16}},
    {F16,  {32, 8, 1},   {16,  8,  8}},
    {F16,  {32, 16, 1},  { 0,  0,  8}},
    {F16,  {16, 4, 4},   { 8,  8,  8}},
    {F16,  {16, 16, 1},  { 8,  4,  4}},
    {F16,  {16, 32, 1},  { 0,  0,  4}},
    {F16,  {4, 4, 16},   { 2,  2,  2}},
    {Bf16, {32, 2, 2},   {16,  0,  0}},
    {Bf16, {32, 4, 1},   {16,  0,  0}},
    {Bf16, {32, 4, 2},   {16, 16, 16}},
    {Bf16, {32, 8, 1},   {16,  8,  8}},
    {Bf16, {32, 16, 1},  { 0,  0,  8}},
    {Bf16, {16, 2, 4},   { 8,  0,  0}},
    {Bf16, {16, 8, 1},   { 8,  0,  0}},
    {Bf16, {16, 4, 4},   { 8,  8,  8}},
    {Bf16, {16, 16, 1},  { 8,  4,  4}},
    {Bf16, {16, 32, 1},  { 0,  0,  4}},
    {Bf16, {4, 2, 16},   { 2,  0,  0}},
    {Bf16, {4, 4, 16},   { 2,  2,  2}},
    {I8,   {32, 4, 2},   {16, 16, 16}},
    {I8,   {32, 8, 1},   {16,  0,  0}},
    {I8,   {32, 16, 1},  { 0,  8,  8}},
    {I8,   {32, 32, 1},  { 0,  0,  8}},
    {I8,   {16, 4, 4},   { 8,  8,  8}},
    {I8,   {16, 16, 1},  { 8,  0,  0}},
    {I8,   {16, 32, 1},  { 0,  4,  4}},
    {I8,   {16, 64, 1},  { 0,  0,  4}},
    {I8,   {4, 4, 16},   { 2,  2,  2}},
    {F8,   {32, 16, 1},  { 0,  8,  8}},
    {F8,   {32, 64, 1},  { 0,  0, 16}},
    {F8,   {16, 32, 1},  { 0,  4,  4}},
    {F8,   {16, 128, 1}, { 0,  0,  8}},
};

/// Every WMMA instruction is one block of 16 x 16.
struct WmmaRow {
    Arch arch;
    MatrixInput input;
    int depth;
};

constexpr WmmaRow wmmaRows[]{
    {Arch::Gfx1100, F16, 16}, {Arch::Gfx1100, Bf16, 16}, {Arch::Gfx1100, I8, 16},
    {Arch::Gfx1201, F16, 16}, {Arch::Gfx1201, Bf16, 16}, {Arch::Gfx1201, I8, 16}, {Arch::Gfx1201, F8, 16},
    {Arch::Gfx1250, F16, 32}, {Arch::Gfx1250, Bf16, 32}, {Arch::Gfx1250, I8, 64}, {Arch::Gfx1250, F8, 64},
    {Arch::Gfx1250, F8, 128}, {Arch::Gfx1250, F32, 4},
};
// clang-format on

std::string_view spellingOf(MatrixInput type) {
    switch (type) {
    case Xf32: return "xf32";
    case F64: return "f64";
    case F16: return "f16";
    case Bf16: return "bf16";
    case I8: return "i8";
    case F8: return "fp8";
    case B8: return "bf8";
    default: return "f32";
    }
}

void spell(MatrixInstruction& instruction) {
    const auto [size, depth, blocks] = instruction.shape;
    const MatrixInput first = instruction.first;
    const std::string_view result = first == F64 ? "f64" : (first == I8 ? "i32" : "f32");
    std::string suffix(spellingOf(first));
    if (instruction.arch == Arch::Gfx90a) {
        suffix += first == Bf16 && instruction.inputsPerLane() == 4 ? "_1k" : "";
    } else if (instruction.inputsPerLane() == 32) {
        // One opcode serves every narrow float; cbsz and blgp say which each source holds.
        suffix = "_f8f6f4";
        instruction.modifiers =
            fmt::format("{}{}", first == B8 ? " cbsz:1" : "", instruction.second == B8 ? " blgp:1" : "");
    } else if (first == F8 || first == B8) {
        suffix = fmt::format("_{}_{}", suffix, spellingOf(instruction.second));
    } else {
        suffix = blocks > 1 ? fmt::format("_{}b_{}", blocks, suffix) : "_" + suffix;
    }
    instruction.mnemonic = fmt::format("v_mfma_{0}_{1}x{1}x{2}{3}", result, size, depth, suffix);
}

int resultWaitStates(Arch arch, MatrixInput input, int passes) {
    if (input == F64) {
        return passes == 4 ? 6 : passes + 3;
    }
    if (input == F32 && arch != Arch::Gfx90a) {
        return passes + 2;
    }
    return passes + (arch == Arch::Gfx950 && passes > 2 ? 4 : 3);
}

/// Only the 4x4 shapes finish too early for the accumulator to be forwarded.
int chainWaitStates(Arch arch, const Row& row, int passes) {
    return row.shape.size == 4 && (row.input == F64 || arch != Arch::Gfx90a) ? passes : 0;
}

MatrixInstruction mfma(Arch arch, const Row& row, MatrixInput first, MatrixInput second) {
    const int passes = row.passes.at(static_cast<int>(arch));
    MatrixInstruction instruction{arch, first, second, row.shape};
    instruction.resultWaitStates = resultWaitStates(arch, row.input, passes);
    instruction.chainWaitStates = chainWaitStates(arch, row, passes);
    spell(instruction);
    return instruction;
}

MatrixInstruction wmma(const WmmaRow& row, int lanes, MatrixInput first, MatrixInput second) {
    MatrixInstruction instruction{row.arch, first, second, {16, row.depth, 1}};
    instruction.lanes = lanes;
    instruction.inputCopies = row.arch == Arch::Gfx1100 ? lanes / instruction.shape.size : 1;
    if (row.arch == Arch::Gfx1250 && row.input != F32) {
        // fixWMMACoexecutionHazards: half the instruction's latency.
        instruction.resultWaitStates = row.input == I8 ? 8 : 4;
    }
    if (row.input == I8) {
        // The negation bits say that the inputs are signed.
        instruction.mnemonic = fmt::format("v_wmma_i32_16x16x{}_iu8", row.depth);
        instruction.modifiers = " neg_lo:[1,1,0]";
    } else {
        instruction.mnemonic = fmt::format("v_wmma_f32_16x16x{}_{}", row.depth, spellingOf(first));
        instruction.mnemonic += row.input == F8 ? fmt::format("_{}", spellingOf(second)) : "";
    }
    return instruction;
}

std::vector<std::pair<MatrixInput, MatrixInput>> pairsOf(MatrixInput input) {
    if (input == F8) {
        return {{F8, F8}, {F8, B8}, {B8, F8}, {B8, B8}};
    }
    return {{input, input}};
}

std::vector<int> waveSizesOf(Arch arch) {
    std::vector sizes{32, 64};
    std::erase_if(sizes, [&](int lanes) { return allTargets()[static_cast<int>(arch)].withWaves(lanes) == nullptr; });
    return sizes;
}

std::vector<MatrixInstruction> expandRows() {
    std::vector<MatrixInstruction> table;
    for (const Arch arch : {Arch::Gfx90a, Arch::Gfx942, Arch::Gfx950}) {
        for (const Row& row : instructionRows) {
            for (const auto& [first, second] : pairsOf(row.input)) {
                if (row.passes.at(static_cast<int>(arch)) != 0) {
                    table.push_back(mfma(arch, row, first, second));
                }
            }
        }
    }
    for (const WmmaRow& row : wmmaRows) {
        for (const auto& [first, second] : pairsOf(row.input)) {
            for (const int lanes : waveSizesOf(row.arch)) {
                table.push_back(wmma(row, lanes, first, second));
            }
        }
    }
    for (const Target& target : allTargets()) {
        for (const MatrixInput input : {F32, F64}) {
            for (const int lanes : waveSizesOf(target.arch)) {
                table.push_back({target.arch, input, input, {1, 1, lanes}});
                table.back().lanes = lanes;
            }
        }
    }
    return table;
}

} // namespace

std::span<const MatrixInstruction> allMatrixInstructions() {
    static const std::vector<MatrixInstruction> table = expandRows();
    return table;
}

const MatrixInstruction* findAmong(std::span<const MatrixInstruction> table, const Target& target, MatrixInput first,
                                   MatrixInput second, MatrixShape shape) {
    const auto found = std::ranges::find_if(table, [&](const MatrixInstruction& each) {
        return each.arch == target.arch && each.lanes == target.waveSize && each.first == first &&
               each.second == second && each.shape == shape;
    });
    return found == table.end() ? nullptr : &*found;
}

const MatrixInstruction* findMatrixInstruction(const Target& target, MatrixInput first, MatrixInput second,
                                               MatrixShape shape) {
    return findAmong(allMatrixInstructions(), target, first, second, shape);
}

const MatrixInstruction* findMatrixInstruction(Arch arch, MatrixInput first, MatrixInput second, MatrixShape shape) {
    return findMatrixInstruction(allTargets()[static_cast<int>(arch)], first, second, shape);
}

} // namespace kernelpin::target
