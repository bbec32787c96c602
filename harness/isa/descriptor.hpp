#pragma once

#include "harness/isa/registers.hpp"
#include "harness/isa/target.hpp"

#include <array>
#include <cstdint>
#include <optional>

namespace kernelpin::isa {

constexpr unsigned namedBarrierGranule = 4;

/// What the kernel descriptor says. The layout is in LLVM's AMDGPUUsage, "Code Object V3 Kernel Descriptor".
struct Descriptor {
    std::uint32_t ldsBytes = 0;
    std::uint32_t scratchBytes = 0; ///< For each lane.
    std::uint32_t kernargBytes = 0; ///< 0 leaves it unsaid.
    bool hasScratch = false;        ///< The wave is given a private segment.
    bool hasDynamicStack = false;
    bool hasDynamicVgprs = false;
    bool splitsWorkgroups = false; ///< tg_split: the waves may be on different compute units, and have no LDS.
    unsigned lanes = 64;
    unsigned vgprs = 0; ///< On gfx9, those below `accum_offset`.
    unsigned agprs = 0;
    unsigned sgprs = 0; ///< With those that the hardware keeps for VCC, the XNACK mask and flat scratch.
    unsigned simds = 4; ///< Those that share the workgroup's waves.
    unsigned namedBarriers = 0;

    // The SGPRs that hold something when a wave starts.
    std::optional<unsigned> scratchBufferSgpr; ///< The first of a buffer descriptor's four.
    std::optional<unsigned> packetPointerSgpr;
    std::optional<unsigned> queuePointerSgpr;
    std::optional<unsigned> kernargPointerSgpr;
    std::optional<unsigned> dispatchIdSgpr;
    std::optional<unsigned> flatScratchSgpr;
    std::optional<unsigned> scratchSizeSgpr;
    std::optional<unsigned> workgroupInfoSgpr;
    std::optional<unsigned> scratchOffsetSgpr; ///< Only gfx90a gives a wave its scratch offset in an SGPR.
    unsigned firstPreloadSgpr = 0;
    unsigned preloadDwords = 0;
    unsigned preloadOffsetDwords = 0;
    std::array<std::optional<unsigned>, 3> workgroupIdSgprs; ///< Since gfx12 they only tell which ids are wanted.
    unsigned initialSgprs = 0;                               ///< User and system SGPRs together.
    unsigned userSgprs = 0;
    unsigned workItemDimensions = 1;

    std::uint8_t floatMode = 0; ///< The rounding and denormal fields, as in the MODE register.
    bool clampsNanToZero = true;
    bool ieeeMode = false; ///< A signalling NaN wins a minimum or maximum. gfx12 has no such mode.
    bool clampsF16Overflow = false;

    unsigned vectorRegisters() const { return vgprs + agprs; }
};

Descriptor readDescriptor(Target target, const std::array<std::uint8_t, 64>& bytes);

} // namespace kernelpin::isa
