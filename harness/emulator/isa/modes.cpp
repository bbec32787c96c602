// Instructions that change how a wave treats the instructions after them, and s_getreg_b32.

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/isa/hardware_registers.hpp"

namespace kernelpin::emulator {
namespace {

// gfx1250 keeps the VGPR banks in MODE, with the destination's first.
constexpr unsigned bankShift = 12;
constexpr U32 bankBits = 0xFF << bankShift;
constexpr U32 groupReplay = 1U << 25;

/// The bits of MODE that exist. The others read as zero, and ignore writes.
struct ModeBits {
    U32 modelled;
    U32 unmodelled; ///< A change to one stops the run.
};

ModeBits modeBitsOf(Target target) {
    constexpr U32 floats = 0xFF | Mode::f16Overflow;
    constexpr U32 olderFloats = floats | Mode::dx10Clamp | Mode::ieee;
    // These change no result.
    constexpr U32 lodClamped = 1U << 10;
    constexpr U32 scalarPrefetch = 1U << 24;
    constexpr U32 gfx9NoCounters = 1U << 26;
    constexpr U32 noCounters = 1U << 27;
    // Traps on exceptions and after each instruction; on gfx9 also indexing, skipping and the branch stack.
    constexpr U32 traps = 0x7FF << 11;
    constexpr U32 gfx9Control = 0x1FU << 27;
    if (isIn(target, gfx9)) {
        return {olderFloats | lodClamped | gfx9NoCounters, traps | gfx9Control};
    }
    if (isIn(target, gfx11)) {
        return {olderFloats | lodClamped | noCounters, traps};
    }
    const U32 gfx12Bits = floats | scalarPrefetch | noCounters;
    return isIn(target, gfx120x) ? ModeBits{gfx12Bits, 0} : ModeBits{gfx12Bits | bankBits | groupReplay, 1U << 26};
}

U32 readMode(Wave& wave) {
    const auto [modelled, unmodelled] = modeBitsOf(wave.target());
    return (wave.mode.bits & (modelled | unmodelled)) | U32{std::rotl(wave.banks, 2)} << bankShift;
}

void setBanks(Wave& wave, const VgprBanks& banks) {
    wave.banks = banks;
}

/// The operand's upper byte repeats the earlier setting, for the trap handler.
void decodeSetBanks(Decoder& decoder) {
    decoder.run<setBanks>(static_cast<VgprBanks>(decoder.takeInteger()));
}

struct FieldAccess {
    unsigned shift = 0;
    U32 mask = 0;
    ScalarSource source;       ///< For a write.
    RegisterRange destination; ///< For a read.
    ReadHardwareRegister read = nullptr;
};

/// The register as the write would leave it, unless the wave has to stop.
std::optional<U32> afterWrite(Wave& wave, const FieldAccess& write, U32 old, U32 unmodelled, std::string_view name) {
    const ScalarValue source = write.source.read(wave);
    if ((source.poison << write.shift & write.mask) != 0) {
        wave.fault(FindingKind::Poison, "an undefined value reaches {}", name);
        return std::nullopt;
    }
    const U32 bits = (old & ~write.mask) | (source.bits << write.shift & write.mask);
    if (const U32 changed = (bits ^ old) & unmodelled; changed != 0) {
        wave.fault(FindingKind::NotModelled, "a change to bit {} of {} is not modelled", std::countr_zero(changed),
                   name);
        return std::nullopt;
    }
    return bits;
}

/// Group replay and expert scheduling change what the kernel must wait for. The watches follow them only in constants.
bool isConstant(const FieldAccess& write) {
    return write.source.registers.count == 0;
}

void writeMode(Wave& wave, const FieldAccess& write) {
    const auto [modelled, unmodelled] = modeBitsOf(wave.target());
    const U32 unwatched = isConstant(write) ? 0 : modelled & groupReplay;
    const std::optional<U32> bits = afterWrite(wave, write, readMode(wave), unmodelled | unwatched, "MODE");
    if (!bits) {
        return;
    }
    const U32 stored = modelled & ~bankBits;
    wave.mode.bits = (wave.mode.bits & ~stored) | (*bits & stored);
    if (isIn(wave.target(), gfx1250)) {
        // Whichever field is named, s_setreg_imm32_b32 takes the banks from these bits of its constant.
        const U64 withBanks = isConstant(write) ? write.source.constant : *bits;
        wave.banks = std::rotr(static_cast<VgprBanks>(withBanks >> bankShift), 2);
        // Instructions are checked against the banks only where s_set_vgpr_msb is in use.
        if (wave.banks != 0 && !wave.device->kernel.code.has(trait::setsBanks)) {
            wave.fault(FindingKind::NotModelled, "a choice of VGPR banks through MODE alone is not modelled");
        }
    }
}

void writeScheduling(Wave& wave, const FieldAccess& write) {
    // Bit 1 is expert scheduling. Those above it only steer the choice between waves.
    const U32 unmodelled = isConstant(write) ? 1 : 3;
    wave.mode.scheduling = afterWrite(wave, write, wave.mode.scheduling, unmodelled, "SCHED_MODE").value_or(0);
}

HardwareField takeField(Decoder& decoder) {
    const std::string_view text = decoder.statement().takeText("hwreg").value_or("");
    if (text.find('-') != std::string_view::npos) {
        decoder.refuse("a negative field");
    }
    return HardwareField(text);
}

void decodeSetRegister(Decoder& decoder) {
    const HardwareField field = takeField(decoder);
    const FieldAccess write{field.shift, field.mask, decoder.takeScalarSource(32)};
    if (field.isMode()) {
        decoder.run<writeMode>(write);
    } else if (field.isSchedulingMode()) {
        decoder.run<writeScheduling>(write);
    } else {
        decoder.refuse("this hardware register");
    }
}

void readField(Wave& wave, const FieldAccess& access) {
    wave.scalars.write(access.destination, {(access.read(wave) & access.mask) >> access.shift});
}

void decodeGetRegister(Decoder& decoder) {
    const HardwareField field = takeField(decoder);
    FieldAccess access{.shift = field.shift, .mask = field.mask, .destination = decoder.takeScalarResult(1)};
    if (field.isMode()) {
        access.read = readMode;
    } else if (field.isSchedulingMode()) {
        access.read = [](Wave& wave) { return wave.mode.scheduling; };
    } else {
        access.read = readerOf(field, decoder.target());
    }
    if (access.read == nullptr) {
        decoder.refuse("this hardware register");
    }
    decoder.run<readField>(access);
}

template <unsigned Shift>
void setFourBits(Wave& wave, const U32& value) {
    wave.mode.bits = (wave.mode.bits & ~(0xFU << Shift)) | (value & 0xF) << Shift;
}

template <unsigned Shift>
void decodeFourBits(Decoder& decoder) {
    decoder.run<setFourBits<Shift>>(static_cast<U32>(decoder.takeInteger()));
}

} // namespace

void addModeOpcodes(Emulations& opcodes) {
    opcodes.insert(opcodes.end(), {
                                      {"s_set_vgpr_msb", gfx1250, decodeSetBanks},
                                      {"s_round_mode", sinceGfx11, decodeFourBits<0>},
                                      {"s_denorm_mode", sinceGfx11, decodeFourBits<4>},
                                      {"s_setreg_b32", everyTarget, decodeSetRegister},
                                      {"s_setreg_imm32_b32", everyTarget, decodeSetRegister},
                                      {"s_getreg_b32", everyTarget, decodeGetRegister},
                                  });
}

} // namespace kernelpin::emulator
