#pragma once

#include <span>
#include <string_view>

namespace kernelpin::target {

/// An instruction set, named for the first target that has it.
enum class Arch { Gfx90a, Gfx942, Gfx950, Gfx1100, Gfx1201, Gfx1250 };

/// A generation of encodings. It settles mnemonics, wait counters, barriers and where the workgroup id arrives.
enum class Family {
    Gfx9,  ///< Loads and stores share vmcnt; LDS and scalar loads share lgkmcnt.
    Gfx11, ///< Stores have a counter of their own.
    Gfx12, ///< Every kind of access has, a barrier is a signal and a wait, and the workgroup id is in ttmp9.
};

/// How a target encodes its 8-bit floats.
enum class Float8Format { None, Fnuz, Ocp };

/// Vector registers that an instruction's 8-bit fields can name. More come in banks of this size.
constexpr int vectorBank = 256;

/// What the generator knows about a GPU. It is a table row, never probed from an assembler.
struct Target {
    Arch arch;
    std::string_view name;
    int waveSize;
    int ldsBytes;
    int vectorRegisters;      ///< Addressable VGPRs.
    int registersPerSimdLane; ///< The file that the waves on one SIMD share.
    int scalarRegisters;
    Float8Format float8;
    bool convertsToBfloat16; ///< Has v_cvt_pk_bf16_f32.

    Family family = Family::Gfx9;
    bool alsoRunsWave64 = false; ///< See `withWaves`.
    int accumulationRegisters = 0;
    int registerGranule = 8;        ///< A wave's share of the file is a multiple of this.
    bool alignsVectorTuples = true; ///< They start on an even register.
    bool preloadsArguments = false;
    int leastInitialSgprs = 0; ///< A hardware bug leaves them unset unless the launch fills this many.

    unsigned descriptorFlags = 0; ///< The last word of a descriptor of raw bytes.
    bool wideDescriptor = false;  ///< It has a 57-bit base, and its size starts right above.
    int largestBufferOffset = 4095;
    /// Where this is false the sources disagree, so a kernel must be right whether the range check sees it or not.
    bool rangeChecksScalarOffset = false;
    /// An access that crosses the end of its window keeps every dword before it. gfx1250 may drop one of those too.
    bool rangeChecksEachDword = true;
    int cacheHintBits = 7; ///< The bits of TensileLite's NonTemporal values that have a spelling.
    int cacheLineBytes = 128;
    int directToLdsBytes = 0;     ///< The widest buffer load straight to LDS, for each lane.
    bool mergesHalfLoads = false; ///< A d16 load keeps the register's other half. With ECC registers it clears it.
    bool addsDoublesAtomically = false;
    bool hasTensorMover = false;
    bool hasTransposingReads = false;
    bool hasScaledMatrices = false;
    bool countsTranslations = false;       ///< A replay re-reads an access's registers until xcnt has counted it off.
    bool needsEntrySequence = false;       ///< A wave's first vector memory instruction must not be in a clause.
    bool drainsBeforeSystemStores = false; ///< A store of system scope must find no access in flight.
    bool forwardsTranscendentals = true;   ///< Otherwise a reader of their results has to wait for them.
    int dies = 1;                          ///< XCCs, each with an L2 cache of its own.

    /// The first target with this instruction set. What a config says of that one holds for its siblings too.
    const Target& first() const;
    bool isSibling() const { return name != first().name; }
    /// The same GPU as a kernel with waves of this many lanes sees it, or null if it runs no such waves.
    const Target* withWaves(int lanes) const;
    /// Scalar registers in a lane mask.
    int maskRegisters() const { return waveSize / 32; }
    /// Vector and accumulation registers that each wave of a workgroup of this size can have.
    int registersPerWave(int threads) const;
};

/// One target for each instruction set, in the order of `Arch`. A corpus runs on these.
std::span<const Target> allTargets();

/// Further targets with one of those instruction sets. They run only when asked for by name.
std::span<const Target> siblingTargets();

/// The target or sibling with this name, such as "gfx942", or null.
const Target* findTarget(std::string_view name);

/// For a name that was once a target of TensileLite and is gone, a clause that says so. Otherwise empty.
std::string_view whyDropped(std::string_view name);

} // namespace kernelpin::target
