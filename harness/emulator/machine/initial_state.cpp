#include "harness/emulator/machine/initial_state.hpp"

namespace kernelpin::emulator {
namespace {

Register sgpr(unsigned number) {
    return reg::firstScalar + number;
}

void preloadArguments(Wave& wave, const Descriptor& descriptor, std::uint64_t kernargAddress) {
    const DeviceMemory& memory = wave.device->memory;
    for (unsigned dword = 0; dword < descriptor.preloadDwords; ++dword) {
        const std::uint64_t address = kernargAddress + 4 * (descriptor.preloadOffsetDwords + dword);
        ScalarValue value{0, allBits};
        // Small arguments share their dword with padding, and may end the block.
        const DeviceMemory::Region* region = memory.find(address, 1);
        for (unsigned byte = 0; byte < 4 && region != nullptr && region->holds(address + byte, 1); ++byte) {
            const std::uint64_t place = region->placeOf(address + byte - region->base);
            if ((region->state[place] & DeviceMemory::defined) != 0) {
                value.bits |= std::uint32_t{region->data[place]} << 8 * byte;
                value.poison &= ~(0xFFU << 8 * byte);
            }
        }
        wave.scalars.write(sgpr(descriptor.firstPreloadSgpr + dword), value);
    }
}

/// Since gfx12, x is in ttmp9, y and z are the halves of ttmp7, and ttmp8 has the wave's number in bits 25 to 29. On
/// gfx1250 those ids are the cluster's, and ttmp6 has the workgroup's place in it and then the last place.
void setTrapTemporaries(Wave& wave, const Descriptor& descriptor, const std::array<std::uint32_t, 3>& cluster) {
    constexpr unsigned waveNumberShift = 25;
    constexpr std::uint32_t waveNumberBits = 0x1F << waveNumberShift;
    constexpr std::uint32_t lowHalf = 0xFFFF;
    constexpr unsigned fieldBits = 4;
    std::array<std::uint32_t, 3> ids{};
    std::uint32_t inCluster = (cluster[0] * cluster[1] * cluster[2] - 1) << 6 * fieldBits;
    for (unsigned axis = 0; axis < 3; ++axis) {
        ids[axis] = wave.workgroup[axis] / cluster[axis];
        inCluster |= (wave.workgroup[axis] % cluster[axis] | (cluster[axis] - 1) << 3 * fieldBits) << axis * fieldBits;
    }
    const auto& [x, y, z] = ids;
    const auto& [hasX, hasY, hasZ] = descriptor.workgroupIdSgprs;
    wave.scalars.write(reg::firstTtmp + 9, {x, hasX ? 0 : allBits});
    wave.scalars.write(reg::firstTtmp + 7, {(y & lowHalf) | (hasZ ? z << 16 : 0), hasY || hasZ ? 0 : lowHalf});
    wave.scalars.write(reg::firstTtmp + 8, {wave.number << waveNumberShift, ~waveNumberBits});
    if (isIn(wave.target(), gfx1250)) {
        wave.scalars.write(reg::firstTtmp + 6, {inCluster});
    }
}

/// The dispatch packet's size is rounded up to dwords.
std::uint32_t scratchBytesOf(const Wave& wave, const Descriptor& descriptor, const Dispatch& dispatch) {
    const std::uint64_t asked =
        std::uint64_t{descriptor.scratchBytes} + (descriptor.hasDynamicStack ? dispatch.stackBytes : 0);
    const std::uint64_t most = factsOf(wave.target()).scratchBytesPerWave / wave.lanes;
    return descriptor.hasScratch ? std::min((asked + 3) / 4 * 4, most) : 0;
}

/// On gfx90a the kernel adds its wave's offset to the buffer's base, and to the base for flat_scratch.
void setScratchRegisters(Wave& wave, const Descriptor& descriptor) {
    // Four components in order, 32-bit integers, and a dword from each of 64 lanes in turn.
    constexpr std::uint64_t swizzles = std::uint64_t{1} << 63;
    constexpr std::uint64_t word3 = 07654 | 4 << 12 | 4 << 15 | 1 << 19 | 3 << 21 | 1 << 23;
    if (const std::optional<unsigned> first = descriptor.scratchBufferSgpr) {
        wave.scalars.write({sgpr(*first), 2}, {Scratch::backingAddress | swizzles});
        wave.scalars.write({sgpr(*first + 2), 2}, {word3 << 32 | allBits});
    }
    if (descriptor.flatScratchSgpr) {
        wave.scalars.write({sgpr(*descriptor.flatScratchSgpr), 2}, {Scratch::backingAddress});
    }
    if (descriptor.scratchSizeSgpr) {
        wave.scalars.write(sgpr(*descriptor.scratchSizeSgpr), {wave.scratch.bytesPerLane()});
    }
    if (descriptor.scratchOffsetSgpr) {
        wave.scalars.write(sgpr(*descriptor.scratchOffsetSgpr), {wave.scratch.waveOffset()});
    }
}

/// The top bit marks the first wave, and the low six count the waves. The bits between are left undefined.
ScalarValue workgroupInfoOf(const Wave& wave, const std::array<std::uint32_t, 3>& size) {
    constexpr std::uint32_t isFirst = 1U << 31;
    const std::uint32_t waves = (size[0] * size[1] * size[2] + wave.lanes - 1) / wave.lanes;
    return {(wave.number == 0 ? isFirst : 0) | waves, ~isFirst & ~lowBits(6) & allBits};
}

void setScalars(Wave& wave, const Descriptor& descriptor, const Dispatch& dispatch) {
    wave.scalars.poisonAll();
    const auto setPair = [&](std::optional<unsigned> number, std::uint64_t value, bool isDefined = true) {
        if (number && isDefined) {
            wave.scalars.write({sgpr(*number), 2}, {value});
        }
    };
    setPair(descriptor.packetPointerSgpr, dispatch.packetAddress, dispatch.packetAddress != 0);
    setPair(descriptor.queuePointerSgpr, dispatch.queueAddress, dispatch.queueAddress != 0);
    setPair(descriptor.kernargPointerSgpr, dispatch.kernargAddress);
    setPair(descriptor.dispatchIdSgpr, 0);
    if (dispatch.firmwarePreloads || !wave.device->kernel.code.preloadEntry) {
        preloadArguments(wave, descriptor, dispatch.kernargAddress);
    }
    setScratchRegisters(wave, descriptor);
    if (isIn(wave.target(), sinceGfx12)) {
        setTrapTemporaries(wave, descriptor, dispatch.cluster);
        return;
    }
    if (descriptor.workgroupInfoSgpr) {
        wave.scalars.write(sgpr(*descriptor.workgroupInfoSgpr), workgroupInfoOf(wave, dispatch.workgroupSize));
    }
    for (unsigned axis = 0; axis < 3; ++axis) {
        if (const std::optional<unsigned> number = descriptor.workgroupIdSgprs[axis]) {
            wave.scalars.write(sgpr(*number), {wave.workgroup[axis]});
        }
    }
}

/// v0 holds the work-item's x, y and z in fields of ten bits.
void setWorkItemIds(Wave& wave, const Descriptor& descriptor, const std::array<std::uint32_t, 3>& size) {
    constexpr unsigned fieldBits = 10;
    const unsigned first = wave.number * wave.lanes;
    const LaneMask active = lowBits(size[0] * size[1] * size[2] - first) & wave.everyLane();
    const auto enabled = static_cast<std::uint32_t>(lowBits(fieldBits * descriptor.workItemDimensions));
    const bool isFlat = size[1] * size[2] == 1;
    Lanes ids;
    for (unsigned lane = 0; lane < waveSize; ++lane) {
        const unsigned item = first + lane;
        ids[lane] = isFlat ? item
                           : enabled & (item % size[0] | item / size[0] % size[1] << fieldBits |
                                        item / (size[0] * size[1]) << 2 * fieldBits);
    }
    wave.vectors.reset(descriptor.vgprs, descriptor.agprs, wave.lanes);
    wave.vectors.write(0, ids, nullptr, active);
    wave.scalars.write(execPair, {active});
}

} // namespace

bool spansComputeUnits(const DecodedKernel& kernel) {
    return kernel.descriptor.splitsWorkgroups ||
           (isIn(kernel.image.target, gfx11 | gfx120x) && kernel.descriptor.simds == 4);
}

SharingRules sharingRules(const DecodedKernel& kernel, const Dispatch& dispatch) {
    const Target target = kernel.image.target;
    const Policy& policy = dispatch.policy;
    const auto& size = dispatch.workgroupSize;
    const bool spans = spansComputeUnits(kernel);
    return {.workgroups = dispatch.workgroups,
            .cluster = dispatch.cluster,
            .hasSeveralWaves = dispatch.workgroups != std::array<std::uint32_t, 3>{1, 1, 1} ||
                               std::uint64_t{size[0]} * size[1] * size[2] > kernel.descriptor.lanes,
            .hasCompareAndSwap = kernel.hasCompareAndSwap,
            .synchronisesInLds = kernel.synchronisesInLds,
            .sharedInWorkgroup = static_cast<Caches>(cache::far | cache::scalar | (spans ? 0 : cache::near)),
            .keepsOrderInWorkgroup = !spans && !isIn(target, gfx1250),
            .cacheControlIsUnordered = isIn(target, gfx1250) && policy.requiresFullFences,
            .trustsColdCaches = policy.trustsColdCaches && isIn(target, gfx9),
            .forbidsEqualStores = policy.forbidsEqualStores,
            .requiresFullFences = policy.requiresFullFences};
}

void setInitialState(Wave& wave) {
    const Descriptor& descriptor = wave.device->kernel.descriptor;
    const Dispatch& dispatch = wave.device->dispatch;
    wave.scratch.reset(scratchBytesOf(wave, descriptor, dispatch), wave.lanes, wave.number);
    setScalars(wave, descriptor, dispatch);
    setWorkItemIds(wave, descriptor, dispatch.workgroupSize);
}

} // namespace kernelpin::emulator
