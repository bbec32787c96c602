// A GPU may put a workgroup anywhere and run it at any pace. These registers describe one way that it could.

#include "harness/emulator/isa/hardware_registers.hpp"

#include "harness/emulator/code/apertures.hpp"
#include "harness/emulator/isa/bit_operations.hpp"

namespace kernelpin::emulator {
namespace {

/// Workgroups are dealt to the dies in turn, then to each die's shader engines and compute units.
struct Seat {
    U32 die;
    U32 engine;
    U32 unit;
    U32 simd;
    U32 slot;

    explicit Seat(const Wave& wave) {
        const U64 dies = isIn(wave.target(), sinceGfx942) ? 8 : 1;
        const U64 index = wave.footprint->workgroup;
        const unsigned simds = wave.device->kernel.descriptor.simds;
        die = index % dies;
        engine = index / dies % 2;
        unit = index / dies / 2 % 4;
        simd = wave.number % simds;
        slot = wave.number / simds;
    }
};

U32 gfx9Identity(Wave& wave) {
    const Seat seat(wave);
    return seat.slot | seat.simd << 4 | seat.unit << 8 | seat.engine << 13;
}

U32 identity(Wave& wave) {
    const Seat seat(wave);
    return seat.slot | seat.simd << 8 | seat.unit << 10 | (isIn(wave.target(), gfx1250) ? 0 : seat.engine << 18);
}

/// Compilers read this field to learn whether the trap temporaries hold the id of a cluster or of the workgroup.
U32 clusterSlot(Wave& wave) {
    const auto& [x, y, z] = wave.device->dispatch.cluster;
    return x * y * z > 1 ? 1U << 6 : 0;
}

U32 zero(Wave& /*wave*/) {
    return 0;
}

struct HardwareRegisterRow {
    std::string_view name; ///< After HW_REG_ and any WAVE_.
    ReadHardwareRegister read;
    Targets targets = everyTarget;
};

// clang-format off
constexpr HardwareRegisterRow hardwareRegisterRows[] = {
    {"HW_ID", gfx9Identity, gfx9},
    {"XCC_ID", [](Wave& wave) { return Seat(wave).die; }, sinceGfx942},
    {"SH_MEM_BASES", [](Wave&) -> U32 { return sharedAperture >> 48 << 16 | privateAperture >> 48; }, gfx9 | gfx11},
    {"HW_ID1", identity, sinceGfx11},
    {"HW_ID2", zero, sinceGfx11}, // The queue and the pipe.
    {"IB_STS", zero},             // The wait counters, as if all had completed.
    {"IB_STS2", clusterSlot},
    {"SHADER_CYCLES", [](Wave& wave) -> U32 { return wave.device->readClock() & lowBits(20); }, gfx11},
    {"SHADER_CYCLES_LO", [](Wave& wave) -> U32 { return wave.device->readClock(); }, sinceGfx12},
    {"SHADER_CYCLES_HI", [](Wave& wave) -> U32 { return wave.device->readClock() >> 32; }, sinceGfx12},
};
// clang-format on

} // namespace

ReadHardwareRegister readerOf(const HardwareField& field, Target target) {
    std::string_view name = field.name;
    for (const std::string_view prefix : {"HW_REG_", "WAVE_"}) {
        name.remove_prefix(name.starts_with(prefix) ? prefix.size() : 0);
    }
    for (const HardwareRegisterRow& row : hardwareRegisterRows) {
        if (row.name == name && isIn(target, row.targets)) {
            return row.read;
        }
    }
    return nullptr;
}

} // namespace kernelpin::emulator
