#pragma once

#include "generator/target/sparse_instruction.hpp"
#include "tests/generator/candidate.hpp"
#include "tests/generator/random_tensile_candidate.hpp"

#include <random>

namespace kernelpin::tests {

/// Candidates from all over the built parameter space. About half are valid.
class RandomCandidates {
public:
    explicit RandomCandidates(unsigned seed) : engine_(seed) {}

    Candidate next() {
        const bool isSparse = engine_() % 10 == 0;
        const target::MatrixInstruction& matrix = isSparse ? chooseSparseInstruction() : chooseInstruction();
        Candidate candidate;
        candidate.target = &target::allTargets()[static_cast<int>(matrix.arch)];
        chooseProblem(candidate.problem, matrix);
        chooseParameters(candidate.parameters, matrix.shape);
        chooseStores(candidate.parameters);
        chooseSplit(candidate.parameters);
        candidate.parameters.wavefrontSize = matrix.lanes;
        candidate.parameters.miArchVgpr = oneOf({false, false, true});
        if (matrix.isMultiplyAdd()) {
            candidate.parameters.matrixInstruction.clear();
            candidate.parameters.workGroup = oneOf<std::array<int, 2>>({{8, 8}, {16, 4}, {4, 32}, {16, 16}, {128, 1}});
            candidate.parameters.threadTile = {oneOf({1, 2, 3, 4}), oneOf({1, 2, 4})};
            candidate.parameters.depthU *= 2;
            choosePackedInputs(candidate);
        }
        if (!isSparse && engine_() % 10 == 0) {
            return asTensiles(candidate, engine_);
        }
        chooseDataPaths(candidate.problem, candidate.parameters);
        isSparse ? chooseSparsity(candidate) : chooseMoverAndScales(candidate);
        chooseBufferRing(candidate);
        chooseReductions(candidate.problem);
        if (!isSparse) {
            chooseLaunchForm(candidate);
            chooseSwizzles(candidate);
            chooseComplex(candidate.problem);
        }
        return candidate;
    }

private:
    template <typename Value>
    Value oneOf(std::initializer_list<Value> values) {
        return values.begin()[engine_() % values.size()];
    }

    bool coin() { return oneOf({false, true}); }

    template <typename Value>
    void oneTimeIn(unsigned times, Value& value, std::initializer_list<Value> values) {
        value = engine_() % times == 0 ? oneOf(values) : value;
    }

    /// Every target is as likely as another, however many instructions it has.
    const target::MatrixInstruction& chooseInstruction() {
        const target::Arch arch = target::allTargets()[engine_() % target::allTargets().size()].arch;
        const auto instructions = target::allMatrixInstructions();
        while (true) {
            const target::MatrixInstruction& matrix = instructions[engine_() % instructions.size()];
            if (matrix.arch == arch) {
                return matrix;
            }
        }
    }

    const target::MatrixInstruction& chooseSparseInstruction() {
        const auto instructions = target::allSparseInstructions();
        return instructions[engine_() % instructions.size()];
    }

    void choosePackedInputs(Candidate& candidate) {
        using enum config::DataType;
        config::ProblemType& problem = candidate.problem;
        if (problem.input == F32 && coin()) {
            problem.input = oneOf({F16, I8});
            problem.output = problem.input == F16 ? oneOf({F16, F32}) : oneOf({I32, F16});
            candidate.parameters.depthU *= 4;
        }
    }

    void chooseSparsity(Candidate& candidate) {
        config::Parameters& p = candidate.parameters;
        candidate.problem.sparse = p.sourceSwap ? config::SparseInput::B : config::SparseInput::A;
        candidate.problem.metadataAcrossK = coin();
        p.directToVgprA = p.directToVgprB = p.bAddrInterleave = p.kRingShift = false;
        p.ldsTrInst = candidate.target->hasTransposingReads && coin();
        p.directToLdsMetadata = oneOf({false, true, true});
        oneTimeIn(4, p.directToVgprSparseMetadata, {true});
        oneTimeIn(3, p.transposeLdsMetadata, {0, 1});
        oneTimeIn(2, p.ldsPadMetadata, {-1, -1, 1, 2, 4, 16});
        oneTimeIn(3, p.ldsBlockSizePerPadMetadata, {-1, 16, 96});
        oneTimeIn(8, p.nonTemporalMetadata, {1, 4});
    }

    void chooseSwizzles(Candidate& candidate) {
        config::ProblemType& problem = candidate.problem;
        config::Parameters& p = candidate.parameters;
        oneTimeIn(8, problem.swizzleA, {problem.transposeA});
        oneTimeIn(12, problem.swizzleB, {!problem.transposeB});
        p.directToVgprA |= problem.swizzleA && oneOf({false, true, true});
        p.directToVgprB |= problem.swizzleB && coin();
    }

    void chooseTypes(config::ProblemType& problem, const target::MatrixInstruction& matrix) {
        using enum config::DataType;
        using Input = target::MatrixInput;
        const auto set = [&](config::DataType input, config::DataType output, config::DataType compute) {
            problem.input = input;
            problem.output = output;
            problem.compute = compute;
        };
        const bool makesXf32 = matrix.arch == target::Arch::Gfx950 || matrix.arch == target::Arch::Gfx1250;
        if (makesXf32 && matrix.first == Input::Bf16 && coin()) {
            problem.xf32 = problem.xf32ByBf16 = true;
            return set(F32, F32, F32);
        }
        switch (matrix.first) {
        case Input::F32: return set(F32, F32, F32);
        case Input::Xf32: problem.xf32 = true; return set(F32, F32, F32);
        case Input::F64: return set(F64, F64, F64);
        case Input::F16: return set(F16, oneOf({F16, F32}), F32);
        case Input::Bf16: return set(Bf16, oneOf({Bf16, F16, F32}), F32);
        case Input::I8: return coin() ? set(I8, oneOf({I32, I8}), I32) : set(I8, oneOf({I32, I8, F16, Bf16}), F32);
        case Input::F8: return set(matrix.second == Input::F8 ? F8 : F8B8, oneOf({F32, F16, F8, B8}), F32);
        case Input::B8: return set(matrix.second == Input::B8 ? B8 : B8F8, oneOf({F32, Bf16, F8, B8}), F32);
        }
    }

    void chooseProblem(config::ProblemType& problem, const target::MatrixInstruction& matrix) {
        chooseTypes(problem, matrix);
        for (bool* flag : {&problem.transposeA, &problem.transposeB, &problem.batched, &problem.useBeta,
                           &problem.useBias, &problem.useScaleAlphaVec}) {
            *flag = coin();
        }
        if (problem.useBias) {
            problem.biasTypes = config::defaultBiasTypes(problem);
        }
        oneTimeIn(3, problem.activation, {config::ActivationSet::All, config::ActivationSet::HipblasltAll});
        chooseScalesAndAuxiliary(problem);
    }

    /// A complex problem keeps the layout, and has none of the epilogue's features.
    void chooseComplex(config::ProblemType& problem) {
        using enum config::DataType;
        if ((problem.input != F32 && problem.input != F64) || problem.xf32 || engine_() % 3 != 0) {
            return;
        }
        const config::DataType type = problem.input == F32 ? C32 : C64;
        problem = {.input = type,
                   .output = type,
                   .compute = type,
                   .transposeA = problem.transposeA,
                   .transposeB = problem.transposeB,
                   .batched = problem.batched,
                   .useBeta = problem.useBeta,
                   .groupedGemm = problem.groupedGemm,
                   .stridedBatched = problem.stridedBatched,
                   .conjugateA = coin(),
                   .conjugateB = coin()};
    }

    void chooseScalesAndAuxiliary(config::ProblemType& problem) {
        using enum config::DataType;
        config::Direction direction = config::Direction::M;
        oneTimeIn(3, direction, {config::Direction::N, config::Direction::Either});
        problem.biasDirection = problem.useBias ? direction : config::Direction::M;
        problem.scaleAlphaVecDirection = problem.useScaleAlphaVec ? direction : config::Direction::M;
        oneTimeIn(4, problem.scaleAB, {config::InputScales::Scalar, config::InputScales::Vector});
        oneTimeIn(5, problem.useScaleCD, {true});
        if (problem.activation != config::ActivationSet::None && coin()) {
            problem.auxiliary = oneOf(
                {problem.output, problem.compute, problem.compute == F32 ? oneOf({F16, Bf16, I8}) : problem.output});
        }
    }

    void chooseReductions(config::ProblemType& problem) {
        using enum config::DataType;
        if (problem.compute != F32) {
            return;
        }
        const bool activates = problem.activation != config::ActivationSet::None;
        oneTimeIn<std::optional<config::DataType>>(12, problem.amax, {F32, F32, F16, Bf16});
        oneTimeIn(6, problem.stochasticRounding, {true});
        oneTimeIn(6, problem.gradient, {problem.useBias || activates});
        if (problem.gradient && problem.useBias) {
            problem.biasSource = oneOf({config::BiasSource::D, config::BiasSource::A, config::BiasSource::B});
        }
        if (problem.gradient && activates) {
            problem.auxiliary = problem.auxiliary.value_or(problem.output);
            problem.activationNoGuard = coin();
        } else if (activates && config::bytesOf(problem.output) == 2) {
            oneTimeIn<std::optional<config::DataType>>(3, problem.activationType, {problem.output});
        }
    }

    void chooseDataPaths(config::ProblemType& problem, config::Parameters& p) {
        using enum config::DataType;
        if (problem.input == F16 || problem.input == Bf16 || problem.input == F8) {
            const config::DataType other = problem.input == F16 ? oneOf({F8, B8}) : F16;
            oneTimeIn<std::optional<config::DataType>>(3, coin() ? problem.storedA : problem.storedB, {other, F32});
        }
        for (bool* flag : {&p.directToVgprA, &p.directToVgprB, &p.swapReadOrder, &p.alternateReadOrder}) {
            oneTimeIn(8, *flag, {true});
        }
        for (int* separation : {&p.waveSeparateGlobalReadA, &p.waveSeparateGlobalReadB}) {
            oneTimeIn(8, *separation, {1, 2});
        }
        for (double* rate : {&p.globalReadPerMfma, &p.localWritePerMfma}) {
            oneTimeIn(8, *rate, {0.25, 4.0});
        }
        p.convertAfterDs = coin();
        oneTimeIn(8, p.directToLds, {1, 2, 3});
        oneTimeIn(6, p.localSplitU, {2, 4});
        oneTimeIn(10, p.innerUnroll, {2});
        oneTimeIn(5, p.useSgprForGro, {0, 1, 1});
        oneTimeIn(8, coin() ? p.numLoadsCoalescedA : p.numLoadsCoalescedB, {-1, 2, 3});
        oneTimeIn(8, coin() ? p.scheduleGlobalRead : p.scheduleLocalWrite, {false});
        oneTimeIn(8, coin() ? p.nonTemporalA : p.nonTemporalB, {1, 2, 4, 7});
        oneTimeIn(12, coin() ? p.localReadVectorWidthA : p.localReadVectorWidthB, {4, 8, 16});
        p.depthU *= p.localSplitU;
        if (!problem.transposeB) {
            oneTimeIn(4, p.bAddrInterleave, {true});
            p.kRingShift = p.bAddrInterleave && problem.transposeA && oneOf({false, true, true});
        }
    }

    void chooseMoverAndScales(Candidate& candidate) {
        const target::Target& target = *candidate.target;
        config::Parameters& p = candidate.parameters;
        p.ldsTrInst = target.hasTransposingReads && oneOf({false, false, true});
        p.tdmInst = target.hasTensorMover && coin() ? 3 : 0;
        if (target.hasScaledMatrices && coin()) {
            chooseNarrowFloats(candidate);
        }
        if (target.hasTensorMover) {
            oneTimeIn(3, p.prefetchGl2, {1, 2});
            oneTimeIn(3, p.tdmPlusLdsBuf, {-1, 1});
            oneTimeIn(4, p.scheduleIterAlg, {4});
        }
        if (p.tdmInst != 0) {
            p.directToLds = p.nonTemporalA = p.nonTemporalB = 0;
            p.directToVgprA = p.directToVgprB = p.bAddrInterleave = p.kRingShift = false;
            p.transposeLds = config::automatic;
            oneTimeIn(3, p.tdmIterateMode, {-1, 1, 2, 3});
        }
    }

    /// More than two LDS buffers need both inputs to be loaded straight to LDS, which chance alone seldom allows.
    void chooseBufferRing(Candidate& candidate) {
        config::Parameters& p = candidate.parameters;
        const bool canLoadToLds = p.tdmInst != 0 || candidate.target->directToLdsBytes != 0;
        if (engine_() % (canLoadToLds ? 5 : 50) != 0) {
            return;
        }
        p.prefetchGlobalRead = oneOf({2, 3, 3, 4, 4, 5});
        p.dtlPlusLdsBuf = oneOf({config::automatic, 0, 1});
        if (p.tdmInst == 0) {
            p.directToLds = 1;
            p.directToVgprA = p.directToVgprB = false;
            p.transposeLds = p.globalReadVectorWidthA = p.globalReadVectorWidthB = config::automatic;
            p.ldsPadA = p.ldsPadB = config::automatic;
        }
    }

    void chooseNarrowFloats(Candidate& candidate) {
        using enum config::DataType;
        using config::MxScaleFormat;
        config::ProblemType& problem = candidate.problem;
        config::Parameters& p = candidate.parameters;
        const bool isWmma = candidate.target->hasTensorMover;
        problem.input = oneOf({F8, B8, F6, B6, F4, F4});
        oneTimeIn<std::optional<config::DataType>>(3, problem.inputB, {F6, F4});
        problem.output = oneOf({F32, F16, Bf16});
        problem.compute = F32;
        problem.xf32 = problem.xf32ByBf16 = p.bAddrInterleave = p.kRingShift = false;
        problem.storedA = problem.storedB = problem.auxiliary = std::nullopt;
        problem.biasTypes = problem.useBias ? config::defaultBiasTypes(problem) : std::vector<config::DataType>{};
        if (coin()) {
            problem.transposeA = true;
            problem.transposeB = false;
        }
        const int block = oneOf({0, 32, 32, isWmma ? 16 : 32});
        const config::ScaleType type = oneOf({config::ScaleType::E8, config::ScaleType::E5M3, config::ScaleType::E4M3});
        for (const int side : {0, 1}) {
            const bool takesAnyScale = isWmma && config::inputTypes(problem)[side] == F4;
            if (block > 0 && oneOf({false, true, true, true, true})) {
                problem.microscaling[side] = {block, takesAnyScale ? type : config::ScaleType::E8};
            }
        }
        const int size = isWmma ? 16 : oneOf({16, 32});
        const int depth = 2048 / size;
        p.matrixInstruction = {size,         size, depth, 1, 1, oneOf({1, 2, 3, 4}), oneOf({1, 2, 4}), oneOf({1, 2, 4}),
                               oneOf({1, 2})};
        p.depthU = oneOf({depth, 128, 256, 256, 384, 512});
        p.localReadVectorWidth = p.localReadVectorWidthA = p.localReadVectorWidthB = p.transposeLds = config::automatic;
        p.tdmInst = isWmma && block > 0 ? 3 : p.tdmInst;
        p.ldsTrInst = oneOf({false, true, true});
        p.mxScaleFormat = !isWmma && coin() ? MxScaleFormat::NoSwizzle : MxScaleFormat::Auto;
        oneTimeIn(8, p.useSubtileImpl, {true});
        oneTimeIn(4, coin() ? p.ldsPadMxsA : p.ldsPadMxsB, {0, 4, 8, 48});
        oneTimeIn(4, coin() ? p.ldsBlockSizePerPadMxsA : p.ldsBlockSizePerPadMxsB, {0, 16, 64, 256});
    }

    void chooseSplit(config::Parameters& p) {
        using enum config::SplitAlgorithm;
        oneTimeIn(4, p.globalSplitU, {-1, 0, 2, 3, 7});
        p.splitAlgorithm = oneOf({SingleBuffer, MultipleBuffer, MultipleBufferSingleKernel});
        p.splitCoalesced = coin();
        p.splitRoundRobin = coin();
        oneTimeIn(6, p.streamK, {1, 2, 3});
        oneTimeIn(4, p.streamKAtomic, {true});
        oneTimeIn(3, p.streamKXccMapping, {2, 3, 8});
        oneTimeIn(8, p.debugStreamK, {1, 2, 3});
        oneTimeIn(30, p.tileStrategy, {config::TileStrategy::DataParallel, config::TileStrategy::StreamK});
        oneTimeIn(6, p.workGroupMappingXcc, {2, 4, 8});
        oneTimeIn(2, p.workGroupMappingXccGroup, {0, 8});
        oneTimeIn(4, p.nonTemporalWorkspace, {1, 2, 4, 7});
    }

    void chooseLaunchForm(Candidate& candidate) {
        config::ProblemType& problem = candidate.problem;
        oneTimeIn(3, candidate.parameters.runtime, {config::Release::Five});
        oneTimeIn(3, candidate.parameters.prefetchAcrossPersistent, {true});
        oneTimeIn(6, problem.groupedGemm, {true});
        oneTimeIn(4, problem.supportUserArgs, {false});
        if (problem.batched) {
            oneTimeIn(6, problem.stridedBatched, {false});
        }
    }

    void chooseStores(config::Parameters& p) {
        oneTimeIn(4, p.storeRemapVectorWidth, {-1, 1, 2, 4, 8});
        oneTimeIn(4, p.numElementsPerBatchStore, {-1, 1, 2, 3, 16});
        oneTimeIn(8, p.storePriorityOpt, {true});
        oneTimeIn(8, p.storeSyncOpt, {1, 4, 255});
        oneTimeIn(8, p.vectorStore, {0, 1});
        oneTimeIn(8, p.maxOccupancy, {1, 3, 64});
        for (int* hints : {&p.nonTemporalC, &p.nonTemporalD, &p.nonTemporalE}) {
            oneTimeIn(8, *hints, {1, 2, 4, 7});
        }
    }

    void chooseParameters(config::Parameters& p, target::MatrixShape shape) {
        p.matrixInstruction = {shape.size,
                               shape.size,
                               shape.depth,
                               shape.blocks,
                               std::min(shape.blocks, oneOf({1, 2, 4, 16})),
                               oneOf({1, 2, 3, 4}),
                               oneOf({1, 1, 2, 3}),
                               oneOf({1, 2, 4}),
                               oneOf({1, 1, 2})};
        p.depthU = std::max(4, shape.depth * oneOf({1, 2, 3, 4, 8}));
        p.prefetchGlobalRead = oneOf({0, 1, 2});
        p.staggerU = oneOf({0, 0, 4});
        for (bool* flag : {&p.clusterLocalRead, &p.expandPointerSwap, &p.sourceSwap, &p.preloadKernArgs}) {
            *flag = coin();
        }
        oneTimeIn(2, p.prefetchLocalRead, {0, 2, 3});
        oneTimeIn(2, p.scheduleIterAlg, {0, 1, 2});
        oneTimeIn(2, p.transposeLds, {0, 1, 2});
        oneTimeIn(3, p.oneLdsBuffer, {-1, 1});
        for (int* width :
             {&p.vectorWidthA, &p.vectorWidthB, &p.globalReadVectorWidthA, &p.globalReadVectorWidthB,
              &p.localReadVectorWidth, &p.storeVectorWidth, &p.ldsPadA, &p.ldsPadB, &p.assertFree0ElementMultiple,
              &p.assertFree1ElementMultiple, &p.assertSummationElementMultiple}) {
            oneTimeIn(6, *width, {1, 2, 4, 8, 16});
        }
        oneTimeIn(5, p.ldsBlockSizePerPadA, {0, 64, 96, 1024});
        oneTimeIn(5, p.ldsBlockSizePerPadB, {0, 16, 256});
    }

    std::mt19937 engine_;
};

} // namespace kernelpin::tests
