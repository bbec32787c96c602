// A kernel library, as its master files describe it.
#pragma once

#include "generator/solution/settled.hpp"
#include "library/compose/predicate.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

namespace kernelpin::library {

/// What a host needs to launch a solution. The fields have the runtime's names.
struct SizeMapping {
    int waveNum = 0;
    std::array<int, 3> workGroup{};
    std::array<int, 3> macroTile{};
    std::array<int, 4> matrixInstruction{};
    int grvwA = 0;
    int grvwB = 0;
    int gwvwC = 0;
    int gwvwD = 0;
    int depthU = 0;
    int staggerU = 0;
    int staggerUMapping = 0;
    int staggerStrideShift = 0;
    int workGroupMapping = 0;
    int workGroupMappingXCC = 1;
    int workGroupMappingXCCGroup = 0;
    int globalSplitU = 1; ///< -1: the host chooses. Under Stream-K, it says only whether the host runs beta-only.
    int globalSplitUPGR = 0;
    bool globalSplitUCoalesced = false;
    bool globalSplitUWorkGroupMappingRoundRobin = false;
    int globalAccumulation = 0;
    int workspaceSizePerElemC = 0;
    int workspaceSizePerElemBias = 0;
    int streamK = 0;
    int streamKAtomic = 0;
    std::string CustomKernelName;

    // Only the runtime of 5.0 reads these, most of them for its cost model.
    int streamKForceDPOnly = 0;
    int synchronizerSizePerWG = 0;
    int CUOccupancy = 0;
    int PrefetchGlobalRead = 0;
    int nonTemporalA = 0;
    int nonTemporalB = 0;
    int NonTemporalD = 0;
    int WaveSeparateGlobalReadA = 0;
    int WaveSeparateGlobalReadB = 0;
    int UnrollLoopSwapGlobalReadOrder = 0;
    bool DirectToVgprA = false;
    bool DirectToVgprB = false;
    bool DirectToLdsA = false;
    bool DirectToLdsB = false;
    int NumLoadsCoalescedA = 0;
    int NumLoadsCoalescedB = 0;
    std::array<int, 2> WaveGroup{};
    int VectorWidthA = 0;
    int VectorWidthB = 0;
    int LocalSplitU = 0;

    /// The workgroups that GlobalSplitU gives a tile.
    int slices() const { return streamK != 0 ? 1 : std::max(globalSplitU, 1); }

    bool operator==(const SizeMapping&) const = default;
};

/// A kernel with the values to launch it with, and the calls that it can serve.
struct Solution {
    int index = 0;
    int logicIndex = 0; ///< Its place in the first logic file that has it.
    std::string name;
    std::string kernelName;
    Hardware hardware;
    ProblemRecord problem;
    std::vector<Predicate> predicates;
    SizeMapping mapping;
    solution::ArgumentSupport arguments;
    config::Release runtime = config::Release::Four;
    /// The kernels that the host may launch before and after. It works their names out, so a master does not record
    /// them.
    std::vector<std::string> helpers;

    bool operator==(const Solution&) const = default;
};

/// The tables for one problem type on one kind of device. With lazy loading, it has files of its own.
struct Branch {
    std::string name; ///< The stem of those files. A master library that is not lazy does not record it.
    Hardware hardware;
    std::string operation;
    std::vector<Predicate> predicates;
    std::vector<SizeTable> tables;   ///< Normalised, in the order of `Matching`. Rows name solutions by index.
    std::vector<int> solutions;      ///< Ascending.
    std::string metric{usualMetric}; ///< With any other, it serves only calls that ask for that one.

    bool operator==(const Branch&) const = default;
};

struct Library {
    std::vector<Branch> branches; ///< In the order in which they are asked.
    std::map<int, Solution> solutions;
    config::Release runtime = config::Release::Four;

    bool operator==(const Library&) const = default;
};

} // namespace kernelpin::library
