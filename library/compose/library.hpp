// A kernel library, as its master files describe it.
#pragma once

#include "library/compose/predicate.hpp"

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
    int globalSplitU = 1; ///< 0 with Stream-K.
    bool globalSplitUCoalesced = false;
    bool globalSplitUWorkGroupMappingRoundRobin = false;
    int globalAccumulation = 0;
    int workspaceSizePerElemC = 0;
    int streamK = 0;
    int streamKAtomic = 0;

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

    bool operator==(const Library&) const = default;
};

} // namespace kernelpin::library
