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
        if (memory.find(address, 4) != nullptr && memory.isDefined(address, 4)) {
            std::uint32_t value = 0;
            memory.read(address, std::as_writable_bytes(std::span(&value, 1)));
            wave.scalars.write(sgpr(descriptor.firstPreloadSgpr + dword), {value});
        }
    }
}

/// Since gfx12, x is in ttmp9, y and z are the halves of ttmp7, and ttmp8 has the wave's number in bits 25 to 29.
void setTrapTemporaries(Wave& wave, const Descriptor& descriptor) {
    constexpr unsigned waveNumberShift = 25;
    constexpr std::uint32_t waveNumberBits = 0x1F << waveNumberShift;
    constexpr std::uint32_t lowHalf = 0xFFFF;
    const auto& [x, y, z] = wave.workgroup;
    const auto& [hasX, hasY, hasZ] = descriptor.workgroupIdSgprs;
    wave.scalars.write(reg::firstTtmp + 9, {x, hasX ? 0 : allBits});
    wave.scalars.write(reg::firstTtmp + 7, {(y & lowHalf) | (hasZ ? z << 16 : 0), hasY || hasZ ? 0 : lowHalf});
    wave.scalars.write(reg::firstTtmp + 8, {wave.number << waveNumberShift, ~waveNumberBits});
    if (isIn(wave.target(), gfx1250)) {
        wave.scalars.write(reg::firstTtmp + 6, {0}); // Its place in a cluster of one.
    }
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
    if (isIn(wave.target(), sinceGfx12)) {
        setTrapTemporaries(wave, descriptor);
        return;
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

GlobalRaces::Rules sharingRules(const DecodedKernel& kernel, const Dispatch& dispatch) {
    // On these targets a workgroup may lie across two compute units, each with a cache of its own.
    const bool spansComputeUnits = isIn(kernel.image.target, gfx11 | gfx120x) && kernel.descriptor.simds == 4;
    return {.hasOtherWorkgroups = dispatch.workgroups != std::array<std::uint32_t, 3>{1, 1, 1},
            .hasCompareAndSwap = kernel.hasCompareAndSwap,
            .sharedInWorkgroup =
                static_cast<Caches>(cache::far | cache::scalar | (spansComputeUnits ? 0 : cache::near)),
            .trustsColdCaches = dispatch.policy.trustsColdCaches && isIn(kernel.image.target, gfx9),
            .cacheControlIsUnordered = isIn(kernel.image.target, gfx1250)};
}

void setInitialState(Wave& wave) {
    const Descriptor& descriptor = wave.device->kernel.descriptor;
    setScalars(wave, descriptor, wave.device->dispatch);
    setWorkItemIds(wave, descriptor, wave.device->dispatch.workgroupSize);
    wave.scratch.bytesPerLane = descriptor.scratchBytes;
}

} // namespace kernelpin::emulator
