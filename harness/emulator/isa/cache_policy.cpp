// Cache bits and cache control, from the sections on the memory model in LLVM's AMDGPUUsage.

#include "harness/emulator/isa/cache_policy.hpp"

#include "harness/emulator/isa/polling.hpp"
#include "harness/emulator/machine/initial_state.hpp"

namespace kernelpin::emulator {
namespace {

using Kind = GlobalAccess::Kind;

constexpr Caches vectorCaches = cache::near | cache::far;

struct CacheBits {
    Scope scope = Scope::Wave; ///< The widest that they spell.
    bool returns = false;      ///< If the instruction is an atomic.
};

CacheBits takeCacheBits(Decoder& decoder) {
    CheckedStatement& statement = decoder.statement();
    if (decoder.isOn(sinceGfx12)) {
        const std::string_view scope = statement.takeText("scope").value_or("SCOPE_CU");
        const std::string_view hint = statement.takeText("th").value_or("");
        statement.takeFlag("nv");
        // LLVM has no name for two of the hints that ask for the old value.
        const bool returns = hint.ends_with("_RETURN") || hint == "TH_ATOMIC_0x5" || hint == "TH_ATOMIC_0x7";
        return {scope == "SCOPE_CU" ? Scope::Wave : (scope == "SCOPE_SE" ? Scope::Cluster : Scope::Device), returns};
    }
    if (decoder.isOn(sinceGfx942)) {
        statement.takeFlag("nt");
        const bool sc0 = statement.takeFlag("sc0");
        return {statement.takeFlag("sc1") ? Scope::Device : (sc0 ? Scope::Workgroup : Scope::Wave), sc0};
    }
    const bool glc = statement.takeFlag("glc");
    statement.takeFlag("slc");
    statement.takeFlag(decoder.isOn(gfx90a) ? "scc" : "dlc");
    return {glc ? Scope::Device : Scope::Wave, glc};
}

/// The vector caches that an operation of this scope does not pass.
Caches cachesBeyond(const Decoder& decoder, Scope scope) {
    if (scope == Scope::Device) {
        return 0;
    }
    const bool passesNear =
        scope == Scope::Cluster || (scope == Scope::Workgroup && spansComputeUnits(decoder.kernel()));
    return (decoder.isOn(gfx90a) ? cache::near : vectorCaches) & ~(passesNear ? cache::near : 0);
}

/// Where a completed store may stay. Other targets have one L2, and write through to it.
Caches dirtyCaches(const Decoder& decoder) {
    return decoder.isOn(sinceGfx942 | gfx1250) ? cache::far : 0;
}

struct CacheControl {
    Caches invalidated = 0;
    Caches writtenBack = 0;
    Queue queue = Queue::None;
};

void controlCaches(Wave& wave, const CacheControl& control) {
    wave.freshReads += control.invalidated != 0 ? 1 : 0;
    wave.device->globalRaces.controlCaches(wave.actor(), control.invalidated, control.writtenBack, control.queue);
}

struct ControlRow {
    const char* mnemonic;
    Targets targets;
    Caches invalidated = 0;
    Caches writtenBack = 0;
    bool hasScope = false; ///< It leaves alone the caches that its scope does not pass.
};

constexpr bool scoped = true;

constexpr ControlRow controlRows[] = {
    {"buffer_wbinvl1", gfx90a, cache::near},
    {"buffer_wbinvl1_vol", gfx90a, cache::near},
    {"buffer_invl2", gfx90a},
    {"buffer_inv", sinceGfx942, vectorCaches, 0, scoped},
    {"buffer_wbl2", gfx9, 0, cache::far, scoped},
    {"buffer_gl0_inv", gfx11, cache::near},
    {"buffer_gl1_inv", gfx11, cache::far},
    {"global_inv", sinceGfx12, vectorCaches, 0, scoped},
    {"global_wb", sinceGfx12, 0, cache::far, scoped},
    {"global_wbinv", sinceGfx12, vectorCaches, cache::far, scoped},
    {"s_dcache_inv", everyTarget, cache::scalar},
    {"s_dcache_wb", gfx9, 0, cache::scalar},
    {"s_gl1_inv", gfx11, cache::far},
    // These act only on lines that are marked volatile, which no buffer of a dispatch need be.
    {"s_dcache_inv_vol", gfx9},
    {"s_dcache_wb_vol", gfx9},
};

void decodeControl(Decoder& decoder, const ControlRow& row) {
    const Caches spared = row.hasScope ? cachesBeyond(decoder, takeCacheBits(decoder).scope) : 0;
    const auto invalidated = static_cast<Caches>(row.invalidated & ~spared);
    const auto writtenBack = static_cast<Caches>(row.writtenBack & ~spared);
    decoder.run<controlCaches>(CacheControl{invalidated, writtenBack, decoder.instruction().queue});
}

GlobalAccess accessOf(const Decoder& decoder, Kind kind, const CacheBits& bits, unsigned bytes) {
    const bool isNarrow = bytes <= sizeof(std::uint64_t);
    return {.kind = kind == Kind::Atomic && bits.returns ? Kind::ReturningAtomic : kind,
            .queue = decoder.instruction().queue,
            .scope = bits.scope,
            .isPolling = kind == Kind::Load && isNarrow && isPollingLoad(decoder.kernel().code, decoder.instruction()),
            .isNarrow = isNarrow};
}

} // namespace

GlobalAccess takeVectorPolicy(Decoder& decoder, Kind kind, unsigned bytes) {
    const CacheBits bits = takeCacheBits(decoder);
    GlobalAccess access = accessOf(decoder, kind, bits, bytes);
    // Where a workgroup shares its nearest cache, only gfx942 and gfx950 have a bit for that scope.
    const bool spellsWorkgroupAsPlain = !decoder.isOn(sinceGfx942) && !spansComputeUnits(decoder.kernel());
    if (kind == Kind::Load) {
        access.coherence = {cachesBeyond(decoder, bits.scope), bits.scope == Scope::Device};
        if (access.isPolling && spellsWorkgroupAsPlain) {
            access.scope = std::max(access.scope, Scope::Workgroup);
        }
        return access;
    }
    // Before gfx12 every atomic is for the whole device, and so is every store that has no bit to say so.
    if (!decoder.isOn(kind == Kind::Store ? sinceGfx942 | sinceGfx12 : sinceGfx12)) {
        access.scope = Scope::Device;
        access.isScopeImplied = kind == Kind::Store;
    } else if (access.scope == Scope::Wave && (kind == Kind::Atomic || spellsWorkgroupAsPlain)) {
        access.scope = Scope::Workgroup;
        access.isScopeImplied = kind == Kind::Store;
    }
    const bool isDeviceWide = access.scope == Scope::Device;
    access.coherence = {isDeviceWide ? Caches{0} : dirtyCaches(decoder), isDeviceWide};
    return access;
}

/// The memory model leaves scalar accesses out. With `glc` they are taken to act as vector ones of device scope do.
GlobalAccess takeScalarPolicy(Decoder& decoder, Kind kind, unsigned bytes) {
    const CacheBits bits =
        decoder.isOn(sinceGfx942) ? CacheBits{.returns = decoder.statement().takeFlag("glc")} : takeCacheBits(decoder);
    const bool isDeviceWide = kind == Kind::Atomic || bits.returns || bits.scope == Scope::Device;
    const Caches shared = decoder.isOn(gfx90a) ? 0 : (kind == Kind::Load ? cache::far : dirtyCaches(decoder));
    GlobalAccess access = accessOf(decoder, kind, {isDeviceWide ? Scope::Device : Scope::Wave, bits.returns}, bytes);
    access.coherence = {static_cast<Caches>(isDeviceWide ? 0 : cache::scalar | shared), isDeviceWide};
    access.isOneWord = kind != Kind::Load && access.isNarrow;
    return access;
}

void addCacheControlOpcodes(Emulations& opcodes) {
    for (const ControlRow& row : controlRows) {
        opcodes.push_back({row.mnemonic, row.targets, [&row](Decoder& decoder) { decodeControl(decoder, row); }});
    }
}

} // namespace kernelpin::emulator
