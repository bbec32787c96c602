#pragma once

#include "generator/config/table.hpp"
#include "tests/generator/candidate.hpp"

#include <random>

namespace kernelpin::tests {

/// A candidate that a file of Tensile could give, with the tile of one that TensileLite's could.
inline Candidate asTensiles(const Candidate& model, std::mt19937& engine) {
    config::Settings settings{{"KernelLanguage", {std::string("Assembly")}}};
    const auto draw = [&](const char* name, std::initializer_list<int> values) {
        assign(settings, {name, {values.begin()[engine() % values.size()]}});
    };
    draw("DepthU", {model.parameters.depthU, model.parameters.depthU, -3, -4});
    draw("VectorWidth", {-1, -1, 1, 2});
    draw("GlobalReadVectorWidth", {-1, -1, 1, 4});
    draw("PrefetchGlobalRead", {0, 1, 2});
    draw("PrefetchLocalRead", {0, 1, 3, 5});
    draw("TransposeLDS", {0, model.problem.transposeA || !model.problem.transposeB ? 1 : 0});
    draw("LocalDotLayout", {1, model.parameters.matrixInstruction.empty() ? 2 : 1});
    draw("GlobalSplitU", {1, 1, 1, 3});
    for (const char* name : {"BufferLoad", "BufferStore"}) {
        draw(name, {0, 1, 1});
    }
    for (const char* name : {"DirectToLdsA", "DirectToLdsB", "UnrollMajorLDSA", "FractionalLoad", "PersistentKernel"}) {
        draw(name, {0, 0, 0, 0, 1});
    }
    draw("ThreadSeparateGlobalReadB", {0, 0, 0, 1, 2});
    assign(settings, {"StaggerUStride", {2048}});

    Candidate candidate = model;
    candidate.parameters = toParameters(settings, config::Release::Tensile);
    candidate.parameters.matrixInstruction = model.parameters.matrixInstruction;
    candidate.parameters.workGroup = model.parameters.workGroup;
    if (model.parameters.matrixInstruction.empty() && engine() % 4 == 0) {
        candidate.parameters.workGroup = {4, 4};
        candidate.parameters.localSplitU = 8;
    }
    candidate.parameters.threadTile = model.parameters.threadTile;
    candidate.parameters.wavefrontSize = model.parameters.wavefrontSize;
    candidate.parameters.sourceSwap = model.parameters.sourceSwap;
    const config::ProblemType& problem = model.problem;
    candidate.problem = {.input = problem.input,
                         .output = problem.output,
                         .compute = problem.compute,
                         .highPrecisionAccumulate = problem.highPrecisionAccumulate,
                         .transposeA = problem.transposeA,
                         .transposeB = problem.transposeB,
                         .batched = problem.batched,
                         .useBeta = problem.useBeta};
    return candidate;
}

} // namespace kernelpin::tests
