#include "generator/solution/tensile_rules.hpp"

#include "generator/solution/derive.hpp"
#include "generator/solution/steps.hpp"

#include <fmt/format.h>
#include <numeric>
#include <utility>

namespace kernelpin::solution {
namespace {

using config::automatic;

constexpr int deepest = 1024;

/// The values of DepthU that ask for a search, by what it does to the loads.
enum DepthRule { SingleElements = -1, OneKeepsWidth = -2, BothKeepWidth = -3 };

class Rules {
public:
    /// `shaped` has its tile and its instruction.
    Rules(const Solution& shaped, config::Parameters& parameters)
        : shaped_(shaped), parameters_(parameters), perRegister_(std::max(1, 4 / shaped.inputBytes())) {}

    Refusal run() {
        if (Refusal refusal = findUnbuilt()) {
            return refusal;
        }
        orientTiles();
        shaped_.matrix->isMultiplyAdd() ? chooseThreadVectors() : chooseMatrixVectors();
        for (const InputTile& tile : shaped_.inputs) {
            int& width = loadWidthOf(tile);
            width = width == automatic ? std::max(parameters_.vectorWidthA, perRegister_) : width;
        }
        if (Refusal refusal = parameters_.depthU < 0 ? chooseDepth() : Refusal{}) {
            return refusal;
        }
        for (const InputTile& tile : shaped_.inputs) {
            const std::optional<int> width = loadWidthAt(tile, parameters_.depthU);
            if (!width && parameters_.fractionalLoad != 0) {
                return unsupported("FractionalLoad", std::to_string(parameters_.fractionalLoad));
            }
            loadWidthOf(tile) = width.value_or(loadWidthOf(tile));
        }
        choosePrefetch();
        return {};
    }

private:
    int& loadWidthOf(const InputTile& tile) {
        return tile.side == Side::A ? parameters_.globalReadVectorWidthA : parameters_.globalReadVectorWidthB;
    }

    Refusal findUnbuilt() const {
        const target::Product product = shaped_.matrix->product;
        const bool isDot = product == target::Product::DotF16 || product == target::Product::DotI8;
        if (const int run = parameters_.localDotLayout; run > 1 && (!isDot || run != shaped_.matrix->shape.depth)) {
            return unsupported("LocalDotLayout", std::to_string(run));
        }
        // A global instruction cannot take the base of a descriptor that has part of the size in it.
        if (shaped_.target->wideDescriptor && !(parameters_.bufferLoad && parameters_.bufferStore)) {
            return unsupported(parameters_.bufferLoad ? "BufferStore" : "BufferLoad", "0");
        }
        return {};
    }

    /// What TransposeLDS can say is left to it, so that each layout has one name.
    void orientTiles() {
        const bool forced = parameters_.localDotLayout > 1;
        const bool inMemoryA = shaped_.a().kContiguous;
        const bool inMemoryB = shaped_.b().kContiguous;
        const bool a = forced || parameters_.unrollMajorLdsA || (parameters_.transposeLds == 1 && inMemoryA);
        const bool b = forced || parameters_.unrollMajorLdsB || (parameters_.transposeLds == 1 && inMemoryB);
        readsAlongK_ = a || b;
        if (!readsAlongK_) {
            return;
        }
        parameters_.transposeLds = a == inMemoryA && b == inMemoryB ? 1 : (a && b ? 2 : 0);
        parameters_.unrollMajorLdsA = a && parameters_.transposeLds == 0;
        parameters_.unrollMajorLdsB = b && parameters_.transposeLds == 0;
    }

    /// One width serves rows, columns, LDS reads and stores.
    void chooseThreadVectors() {
        int& width = parameters_.vectorWidthA;
        if (width == automatic) {
            width = std::gcd(widestAccess / shaped_.inputBytes(), std::gcd(shaped_.a().waveTile, shaped_.b().waveTile));
        }
        parameters_.vectorWidthB = width;
        // Tensile counts single elements of K, where a packed multiply-add takes a register of them.
        parameters_.innerUnroll = std::max(1, parameters_.innerUnroll / shaped_.matrix->shape.depth);
        parameters_.storeVectorWidth = automatic;
        parameters_.localReadVectorWidth = readsAlongK_ ? shaped_.matrix->inputsPerLane() : automatic;
    }

    void chooseMatrixVectors() {
        int& a = parameters_.vectorWidthA;
        int& b = parameters_.vectorWidthB;
        int& read = parameters_.localReadVectorWidth;
        a = a == automatic ? perRegister_ : a;
        b = b == automatic ? perRegister_ : b;
        // Beside DirectToVgpr, the width of B's loads or reads is that of its vectors.
        const int inputs = shaped_.matrix->inputsPerLane();
        if (!shaped_.b().kContiguous && !parameters_.unrollMajorLdsB && inputs == 1 && parameters_.sourceSwap) {
            if (parameters_.directToVgprB && parameters_.globalReadVectorWidthB != automatic) {
                b = parameters_.globalReadVectorWidthB;
            } else if (parameters_.directToVgprA && !shaped_.a().kContiguous && read != automatic) {
                b = std::exchange(read, automatic);
            }
        }
        const bool remaps = parameters_.storeRemapVectorWidth != 0;
        a = remaps || (shaped_.a().waveTile % a != 0 && !parameters_.sourceSwap) ? 1 : a;
        b = remaps || shaped_.b().waveTile % b != 0 ? 1 : b;
        read = read == automatic ? inputs : read;
    }

    /// The width that deals a tile of this depth out evenly, if there is one. A tile too small for a whole vector a
    /// thread gets narrower ones.
    std::optional<int> loadWidthAt(const InputTile& tile, int depth) {
        const int elements = tile.rows * depth;
        int width = asksDirectToLds(shaped_, tile) ? std::min(loadWidthOf(tile), perRegister_) : loadWidthOf(tile);
        if (elements % shaped_.threads != 0) {
            return std::nullopt;
        }
        const int perThread = elements / shaped_.threads;
        const int line = tile.kContiguous ? depth : tile.rows;
        if (parameters_.fractionalLoad != 0) {
            return std::gcd(width, std::gcd(perThread, line));
        }
        width = width % perThread == 0 ? perThread : width;
        return perThread % width == 0 && line % width == 0 ? std::optional(width) : std::nullopt;
    }

    int stepDepth() const { return parameters_.localSplitU * parameters_.innerUnroll * shaped_.matrix->shape.depth; }
    int stepsAt(int depth) const { return depth / stepDepth(); }

    bool suits(int depth, int rule) {
        const std::optional<int> a = loadWidthAt(shaped_.a(), depth);
        const std::optional<int> b = loadWidthAt(shaped_.b(), depth);
        if (!a || !b || depth % stepDepth() != 0 || depth % (parameters_.prefetchLocalRead % stepsAt(depth) + 1) != 0) {
            return false;
        }
        const int kept = (*a == loadWidthOf(shaped_.a()) ? 1 : 0) + (*b == loadWidthOf(shaped_.b()) ? 1 : 0);
        return parameters_.fractionalLoad != 0 ||
               (rule == SingleElements ? *a == 1 && *b == 1 : kept >= (rule == OneKeepsWidth ? 1 : 2));
    }

    Refusal chooseDepth() {
        int rule = parameters_.depthU;
        for (int depth = 2; depth <= deepest;) {
            if (!suits(depth, rule)) {
                depth += 2;
            } else if (rule++ < BothKeepWidth) {
                depth *= 2;
            } else {
                parameters_.depthU = depth;
                // Tensile works the stagger out before it knows the depth, and so staggers by single trips.
                parameters_.staggerUStride = automatic;
                return {};
            }
        }
        return reject(Rejection::TileNotDivisibleIntoLoads, "DepthU", parameters_.depthU,
                      fmt::format("no depth up to {} gives {} threads such loads of a {} x {} tile", deepest,
                                  shaped_.threads, shaped_.a().rows, shaped_.b().rows));
    }

    void choosePrefetch() {
        const int steps = std::max(1, stepsAt(parameters_.depthU));
        parameters_.clusterLocalRead = parameters_.prefetchLocalRead >= steps;
        parameters_.prefetchLocalRead %= steps;
    }

    const Solution& shaped_;
    config::Parameters& parameters_;
    int perRegister_;
    bool readsAlongK_ = false;
};

/// Beside an instruction of four numbers, a WorkGroup that is narrower than the instruction counts as that wide.
void widenWorkGroup(config::Parameters& parameters) {
    auto& [threadsM, threadsN] = parameters.workGroup;
    if (parameters.matrixInstruction.size() == 4 && threadsM < parameters.matrixInstruction[0]) {
        const int size = parameters.matrixInstruction[0];
        threadsN = std::max(1, threadsM * threadsN / size);
        threadsM = size;
    }
}

/// An automatic pad is given up where LDS has no room for it.
void dropPadsToFit(const config::ProblemType& problem, config::Parameters& parameters, const target::Target& target) {
    for (int* pad : {&parameters.ldsPadA, &parameters.ldsPadB}) {
        const auto derived = derive(problem, parameters, target);
        const auto* diagnostics = std::get_if<std::vector<Diagnostic>>(&derived);
        if (diagnostics == nullptr ||
            diagnostics->front().code != allRejections()[static_cast<int>(Rejection::LdsOverflow)].code) {
            return;
        }
        *pad = *pad == automatic ? 0 : *pad;
    }
}

} // namespace

std::variant<config::Parameters, Diagnostic>
applyTensileRules(const config::ProblemType& problem, config::Parameters parameters, const target::Target& target) {
    widenWorkGroup(parameters);
    Solution shaped{problem, parameters, &target};
    shaped.parameters.depthU = parameters.depthU < 0 ? deepest : parameters.depthU;
    shaped.inputs[1].side = Side::B;
    shaped.inputs[0].kContiguous = problem.transposeA;
    shaped.inputs[1].kContiguous = !problem.transposeB;
    config::Parameters unadjusted = shaped.parameters;
    if (!problem.unbuilt.empty() || !parameters.unbuilt.empty()) {
        return unadjusted;
    }
    for (const auto step : {checkTypes, shapeWorkgroup, splitWorkgroup, chooseMatrixInstruction}) {
        if (step(shaped)) {
            return unadjusted;
        }
    }
    if (Refusal refusal = Rules(shaped, parameters).run()) {
        return *refusal;
    }
    dropPadsToFit(problem, parameters, target);
    return parameters;
}

void nameTensile(std::vector<Diagnostic>& diagnostics) {
    for (Diagnostic& each : diagnostics) {
        if (each.code == unsupportedCode) {
            each.message = fmt::format("{} {}: valid in Tensile, but not built here.", each.parameter, each.value);
        }
    }
}

} // namespace kernelpin::solution
