#include "generator/target/target.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace kernelpin::target {
namespace {

constexpr int kibibyte = 1024;

// A format of 0 would mark a buffer as unbound, so these name one of 32 bits.
constexpr unsigned cdnaRawBuffer = 4 << 15;
constexpr unsigned rdnaRawBuffer = 20 << 12 | 3 << 28; // Bits 29:28 choose the range check by bytes.

constexpr int largest24BitOffset = (1 << 23) - 1;

constexpr Target gfx90a() {
    Target row{Arch::Gfx90a, "gfx90a", 64, 64 * kibibyte, 256, 512, 102, Float8Format::None, false};
    row.accumulationRegisters = 256;
    row.preloadsArguments = true;
    row.descriptorFlags = cdnaRawBuffer;
    row.cacheHintBits = 3;
    row.cacheLineBytes = 64;
    row.directToLdsBytes = 4;
    row.addsDoublesAtomically = true;
    return row;
}

constexpr Target gfx942() {
    Target row = gfx90a();
    row.arch = Arch::Gfx942;
    row.name = "gfx942";
    row.float8 = Float8Format::Fnuz;
    row.cacheHintBits = 7;
    row.cacheLineBytes = 128;
    row.dies = 8;
    return row;
}

constexpr Target gfx950() {
    Target row = gfx942();
    row.arch = Arch::Gfx950;
    row.name = "gfx950";
    row.ldsBytes = 160 * kibibyte;
    row.float8 = Float8Format::Ocp;
    row.convertsToBfloat16 = true;
    row.directToLdsBytes = 16;
    row.hasTransposingReads = true;
    row.hasScaledMatrices = true;
    return row;
}

constexpr Target gfx1100() {
    Target row{Arch::Gfx1100, "gfx1100", 32, 64 * kibibyte, 256, 1536, 106, Float8Format::None, false};
    row.family = Family::Gfx11;
    row.alsoRunsWave64 = true;
    row.registerGranule = 24;
    row.alignsVectorTuples = false;
    row.leastInitialSgprs = 16;
    row.descriptorFlags = rdnaRawBuffer;
    row.rangeChecksScalarOffset = true;
    row.mergesHalfLoads = true;
    row.forwardsTranscendentals = false;
    return row;
}

constexpr Target gfx1101() {
    Target row = gfx1100();
    row.name = "gfx1101";
    row.leastInitialSgprs = 0;
    return row;
}

/// A target that is `row` but for its smaller register file.
constexpr Target withSmallFile(Target row, std::string_view name) {
    row.name = name;
    row.registersPerSimdLane = 1024;
    row.registerGranule = 16;
    return row;
}

constexpr Target gfx1151() {
    Target row = gfx1101();
    row.name = "gfx1151";
    row.forwardsTranscendentals = true;
    return row;
}

constexpr Target gfx1201() {
    Target row = gfx1151();
    row.arch = Arch::Gfx1201;
    row.name = "gfx1201";
    row.family = Family::Gfx12;
    row.float8 = Float8Format::Ocp;
    row.largestBufferOffset = largest24BitOffset;
    row.drainsBeforeSystemStores = true;
    return row;
}

constexpr Target gfx1200() {
    Target row = gfx1201();
    row.name = "gfx1200";
    return row;
}

constexpr Target gfx1250() {
    Target row{Arch::Gfx1250, "gfx1250", 32, 320 * kibibyte, 1024, 1024, 106, Float8Format::Ocp, true};
    row.family = Family::Gfx12;
    row.registerGranule = 16;
    row.preloadsArguments = true;
    row.wideDescriptor = true;
    row.largestBufferOffset = largest24BitOffset;
    row.rangeChecksScalarOffset = true;
    row.rangeChecksEachDword = false;
    row.addsDoublesAtomically = true;
    row.hasTensorMover = true;
    row.hasTransposingReads = true;
    row.hasScaledMatrices = true;
    row.countsTranslations = true;
    row.needsEntrySequence = true;
    return row;
}

constexpr std::array targets{gfx90a(), gfx942(), gfx950(), gfx1100(), gfx1201(), gfx1250()};
constexpr std::array siblings{gfx1101(),
                              withSmallFile(gfx1100(), "gfx1102"),
                              withSmallFile(gfx1101(), "gfx1103"),
                              withSmallFile(gfx1151(), "gfx1150"),
                              gfx1151(),
                              withSmallFile(gfx1151(), "gfx1152"),
                              withSmallFile(gfx1151(), "gfx1153"),
                              gfx1200()};

/// RDNA runs a wave of 64 as two halves, and each of its registers takes two of the file.
std::vector<Target> wave64Rows() {
    std::vector<Target> rows(targets.begin(), targets.end());
    rows.insert(rows.end(), siblings.begin(), siblings.end());
    std::erase_if(rows, [](const Target& row) { return !row.alsoRunsWave64; });
    for (Target& row : rows) {
        row.waveSize = 64;
        row.registersPerSimdLane /= 2;
        row.registerGranule /= 2;
        row.leastInitialSgprs = 0;
    }
    return rows;
}

} // namespace

const Target& Target::first() const {
    return targets.at(static_cast<int>(arch));
}

const Target* Target::withWaves(int lanes) const {
    static const std::vector<Target> wide = wave64Rows();
    const Target* row =
        alsoRunsWave64 && lanes == 64 ? &*std::ranges::find(wide, name, &Target::name) : findTarget(name);
    return row->waveSize == lanes ? row : nullptr;
}

int Target::registersPerWave(int threads) const {
    // The waves of a workgroup share four SIMDs.
    constexpr int simds = 4;
    const int wavesPerSimd = (threads / waveSize + simds - 1) / simds;
    const int share = registersPerSimdLane / wavesPerSimd / registerGranule * registerGranule;
    return std::min(share, vectorRegisters + accumulationRegisters);
}

std::span<const Target> allTargets() {
    return targets;
}

std::span<const Target> siblingTargets() {
    return siblings;
}

const Target* findTarget(std::string_view name) {
    for (const std::span<const Target> rows : {allTargets(), siblingTargets()}) {
        if (const auto found = std::ranges::find(rows, name, &Target::name); found != rows.end()) {
            return &*found;
        }
    }
    return nullptr;
}

std::string_view whyDropped(std::string_view name) {
    return name == "gfx940" || name == "gfx941" ? "LLVM and TensileLite have dropped it in favour of gfx942" : "";
}

} // namespace kernelpin::target
