#pragma once

#include "generator/config/unbuilt.hpp"

#include <array>
#include <string>
#include <vector>

namespace kernelpin::config {

/// The value that asks derivation to choose.
constexpr int automatic = -1;

/// The major release of TensileLite that a file is written for, or its ancestor Tensile 4.42. It picks some defaults
/// and some rules.
enum class Release { Four, Five, Tensile };

// Each of these lists the words of a parameter, in the order of its table row.
enum class SplitAlgorithm { SingleBuffer, MultipleBuffer, MultipleBufferSingleKernel, AtomicDest };
enum class TileStrategy { None, DataParallel, StreamK };

/// These have the order of their parameters' words.
enum class MxLoadInst { Auto, Tdm, BufferLoad, GlobalLoad };
enum class MxScaleFormat { Auto, NoSwizzle, HostPreSwizzle, InMemorySwizzle, HostPreSwizzle128x4 };

/// As a config spells it.
std::string_view wordOf(MxLoadInst value);
std::string_view wordOf(MxScaleFormat value);

/// How to compute a problem: one candidate's solution parameters. The parameter table describes each of them.
struct Parameters {
    std::vector<int> matrixInstruction; ///< Empty, or 4 or 9 numbers.
    int localSplitU;                    ///< The third number of WorkGroup; MatrixInstruction replaces the other two.
    int wavefrontSize;
    int depthU;
    int prefetchGlobalRead;
    int prefetchLocalRead;
    bool clusterLocalRead;
    int scheduleIterAlg;
    int innerUnroll;
    bool scheduleGlobalRead;
    bool scheduleLocalWrite;
    double globalReadPerMfma;
    double localWritePerMfma;
    bool swapReadOrder;
    bool alternateReadOrder;
    int waveSeparateGlobalReadA;
    int waveSeparateGlobalReadB;
    int numLoadsCoalescedA;
    int numLoadsCoalescedB;
    bool directToVgprA;
    bool directToVgprB;
    bool convertAfterDs;
    bool bAddrInterleave;
    bool kRingShift;
    int directToLds;
    int useSgprForGro;
    int nonTemporal;
    int nonTemporalA;
    int nonTemporalB;
    int localReadVectorWidthA;
    int localReadVectorWidthB;
    int globalReadVectorWidthA;
    int globalReadVectorWidthB;
    int localReadVectorWidth;
    int storeVectorWidth;
    int vectorStore;
    int storeRemapVectorWidth;
    int numElementsPerBatchStore;
    bool storePriorityOpt;
    int storeSyncOpt;
    int nonTemporalC;
    int nonTemporalD;
    int nonTemporalE;
    int maxOccupancy;
    int vectorWidthA;
    int vectorWidthB;
    int transposeLds;
    int ldsPadA;
    int ldsPadB;
    int ldsBlockSizePerPadA;
    int ldsBlockSizePerPadB;
    int oneLdsBuffer;
    int dtlPlusLdsBuf;
    bool expandPointerSwap;
    bool sourceSwap;
    bool preloadKernArgs;
    int assertFree0ElementMultiple;
    int assertFree1ElementMultiple;
    int assertSummationElementMultiple;
    int workGroupMapping;
    int staggerU;
    int staggerUStride;
    int staggerUMapping;
    int workGroupMappingXcc;
    int workGroupMappingXccGroup;
    int globalSplitU;
    SplitAlgorithm splitAlgorithm = SplitAlgorithm::MultipleBuffer;
    bool splitCoalesced;
    bool splitRoundRobin;
    int streamK;
    bool streamKAtomic;
    bool streamKForceDpOnly;
    int streamKXccMapping;
    int debugStreamK;
    bool prefetchAcrossPersistent;
    TileStrategy tileStrategy = TileStrategy::None;
    int persistentXccMapping;
    int nonTemporalWorkspace;
    std::vector<UnbuiltSetting> unbuilt;
    bool miArchVgpr;
    std::array<int, 2> workGroup{16,
                                 16}; ///< Along M and N. Nine numbers of MatrixInstruction replace this and the next.
    std::array<int, 2> threadTile{4, 4};

    bool ldsTrInst;
    int tdmInst;
    int tdmIterateMode;
    int tdmPlusLdsBuf;
    int prefetchGl2;
    MxLoadInst mxLoadInst;
    MxScaleFormat mxScaleFormat;
    int ldsPadMxsA;
    int ldsPadMxsB;
    int ldsBlockSizePerPadMxsA;
    int ldsBlockSizePerPadMxsB;
    bool useSubtileImpl;

    // For the index of a sparse input.
    bool directToVgprSparseMetadata;
    bool directToLdsMetadata;
    int transposeLdsMetadata;
    int ldsPadMetadata;
    int ldsBlockSizePerPadMetadata;
    int nonTemporalMetadata;

    // Only Tensile's files set these.
    bool bufferLoad = true;
    bool bufferStore = true;
    int localDotLayout = 1;
    int fractionalLoad;
    int threadSeparateGlobalReadA;
    int threadSeparateGlobalReadB;
    bool unrollMajorLdsA;
    bool unrollMajorLdsB;

    Release release = Release::Four;
    Release runtime =
        Release::Four; ///< Whose host launches the kernel. It follows `release`, unless the user names one.

    bool operator==(const Parameters&) const = default;
};

/// Every parameter at the default of its table row.
Parameters defaultParameters();

/// A parameter's part of a kernel name: {"PrefetchGlobalRead", "PGR2"}.
struct NameToken {
    std::string parameter;
    std::string text;
};

/// A token for each code-changing parameter that is off its default, sorted by parameter.
/// MatrixInstruction and DepthU get none: the head of the name spells them out.
std::vector<NameToken> nameTokens(const Parameters& parameters);

} // namespace kernelpin::config
