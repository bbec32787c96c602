#pragma once

#include "harness/emulator/isa/bit_operations.hpp"
#include "harness/emulator/machine/wave.hpp"

#include <optional>
#include <span>

namespace kernelpin::emulator {

/// The careful way to device memory, one access at a time. An execution of an instruction has one of these, so that it
/// counts once towards each finding however many of its lanes are at fault.
class DeviceAccess {
public:
    using Lane = std::optional<unsigned>;

    struct Bytes {
        U8* data = nullptr;
        U8* states = nullptr;
        bool isWritable = false;
    };

    explicit DeviceAccess(Wave& wave) : wave_(wave) {}

    /// Nothing, after a report, if any of the bytes is outside every region.
    std::optional<Bytes> find(U64 address, unsigned size, Lane lane, const char* verb);
    void store(U64 address, std::span<const U8> data, const U8* states, Lane lane);
    /// Replaces a dword with `update(old, operand)` and returns the old one. Poison in either is a fault.
    U32 updateAtomically(U64 address, U32 (*update)(U32, U32), ScalarValue operand, Lane lane);
    /// Reports an address that is not a multiple of four.
    void requireAligned(U64 address, Lane lane);

private:
    /// The place for a finding of this kind, unless this execution has had one.
    std::optional<Place> firstOf(FindingKind kind, Lane lane);

    Wave& wave_;
    unsigned reportedKinds_ = 0;
};

/// Caches are not modelled, but a loop that invalidates them is one that can see a change.
struct CacheControl {
    bool invalidates;
};

inline void controlCache(Wave& wave, const CacheControl& control) {
    wave.freshReads += control.invalidates ? 1 : 0;
}

struct AtomicOperation {
    const char* name;
    U32 (*update)(U32 old, U32 operand);
};

/// The 32-bit integer atomics, which scalar, buffer and global instructions share.
std::span<const AtomicOperation> integerAtomics();

} // namespace kernelpin::emulator
