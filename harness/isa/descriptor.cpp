#include "harness/isa/descriptor.hpp"

#include <algorithm>
#include <bit>

namespace kernelpin::isa {
namespace {

/// A field of the descriptor: the dword's byte offset, the field's lowest bit, and its width.
struct Field {
    unsigned offset;
    unsigned bit;
    unsigned width;
};

constexpr Field groupSegmentSize{0, 0, 32};
constexpr Field privateSegmentSize{4, 0, 32};
constexpr Field kernargSize{8, 0, 32};
constexpr Field accumOffset{44, 0, 6};
constexpr Field namedBarrierGranules{44, 14, 3};
constexpr Field threadgroupSplit{44, 16, 1};
constexpr Field vgprGranules{48, 0, 6};
constexpr Field sgprGranules{48, 6, 4};
constexpr Field floatMode{48, 12, 8};
constexpr Field dx10Clamp{48, 21, 1};
constexpr Field ieeeMode{48, 23, 1};
constexpr Field f16Overflow{48, 26, 1};
constexpr Field workgroupProcessorMode{48, 29, 1};
constexpr Field privateSegment{52, 0, 1};
constexpr Field dynamicVgprs{52, 6, 1};
constexpr Field narrowUserSgprCount{52, 1, 5};
constexpr Field wideUserSgprCount{52, 1, 6};
constexpr Field workgroupIds{52, 7, 3};
constexpr Field workgroupInfo{52, 10, 1};
constexpr Field workItemIds{52, 11, 2};
constexpr Field userSgprKinds{56, 0, 7};
constexpr Field wave32{56, 10, 1};
constexpr Field dynamicStack{56, 11, 1};
constexpr Field preloadLength{56, 16, 7};
constexpr Field preloadOffset{56, 23, 9};

struct UserSgprs {
    std::optional<unsigned> Descriptor::* first;
    unsigned count;
};

/// In the order of their bits, which is that of the registers too.
constexpr std::array<UserSgprs, 7> userSgprs{{{&Descriptor::scratchBufferSgpr, 4},
                                              {&Descriptor::packetPointerSgpr, 2},
                                              {&Descriptor::queuePointerSgpr, 2},
                                              {&Descriptor::kernargPointerSgpr, 2},
                                              {&Descriptor::dispatchIdSgpr, 2},
                                              {&Descriptor::flatScratchSgpr, 2},
                                              {&Descriptor::scratchSizeSgpr, 1}}};

} // namespace

Descriptor readDescriptor(Target target, const std::array<std::uint8_t, 64>& bytes) {
    const auto dwords = std::bit_cast<std::array<std::uint32_t, 16>>(bytes);
    const auto read = [&](Field field) {
        return static_cast<std::uint32_t>(dwords[field.offset / 4] >> field.bit &
                                          ((std::uint64_t{1} << field.width) - 1));
    };

    Descriptor descriptor;
    descriptor.ldsBytes = read(groupSegmentSize);
    descriptor.scratchBytes = read(privateSegmentSize);
    descriptor.kernargBytes = read(kernargSize);
    descriptor.hasScratch = read(privateSegment) != 0;
    descriptor.hasDynamicStack = read(dynamicStack) != 0;
    descriptor.hasDynamicVgprs = isIn(target, gfx120x) && read(dynamicVgprs) != 0;
    const TargetFacts& facts = factsOf(target);
    descriptor.lanes = isIn(target, gfx11 | gfx120x) && read(wave32) == 0 ? 64 : facts.lanes;
    const unsigned vectorRegisters = (read(vgprGranules) + 1) * facts.vgprGranule * facts.lanes / descriptor.lanes;
    const bool isGfx9 = isIn(target, gfx9);
    descriptor.vgprs = isGfx9 ? std::min((read(accumOffset) + 1) * 4, vectorRegisters) : vectorRegisters;
    descriptor.agprs = vectorRegisters - descriptor.vgprs;
    // The field counts eights, but gfx9 allocates sixteens.
    descriptor.sgprs = isGfx9 ? (read(sgprGranules) / 2 + 1) * 16 : reg::sgprCount;
    descriptor.splitsWorkgroups = isGfx9 && read(threadgroupSplit) != 0;
    if (isIn(target, gfx11 | gfx120x) && read(workgroupProcessorMode) == 0) {
        descriptor.simds = 2;
    }
    descriptor.namedBarriers = isIn(target, gfx1250) ? read(namedBarrierGranules) * namedBarrierGranule : 0;
    const Field userSgprCount = isIn(target, gfx1250) ? wideUserSgprCount : narrowUserSgprCount;

    unsigned next = 0;
    for (unsigned kind = 0; kind < userSgprs.size(); ++kind) {
        if ((read(userSgprKinds) >> kind & 1) != 0) {
            descriptor.*userSgprs[kind].first = next;
            next += userSgprs[kind].count;
        }
    }
    descriptor.firstPreloadSgpr = next;
    descriptor.preloadDwords = read(preloadLength);
    descriptor.preloadOffsetDwords = read(preloadOffset);
    next = descriptor.userSgprs = read(userSgprCount);
    for (unsigned axis = 0; axis < 3; ++axis) {
        if ((read(workgroupIds) >> axis & 1) != 0) {
            descriptor.workgroupIdSgprs[axis] = next++;
        }
    }
    if (read(workgroupInfo) != 0) {
        descriptor.workgroupInfoSgpr = next++;
    }
    descriptor.initialSgprs = next;
    if (descriptor.hasScratch && isIn(target, gfx90a)) {
        descriptor.scratchOffsetSgpr = next;
    }
    descriptor.workItemDimensions = read(workItemIds) + 1;

    descriptor.clampsNanToZero = isIn(target, sinceGfx12) || read(dx10Clamp) != 0;
    descriptor.ieeeMode = !isIn(target, sinceGfx12) && read(ieeeMode) != 0;
    descriptor.floatMode = read(floatMode);
    descriptor.clampsF16Overflow = read(f16Overflow) != 0;
    return descriptor;
}

} // namespace kernelpin::isa
