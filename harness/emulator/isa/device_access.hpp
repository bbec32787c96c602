#pragma once

#include "harness/emulator/isa/atomic_operations.hpp"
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
        const U8* data = nullptr; ///< Like `states`, valid as far as one lane's access goes.
        const U8* states = nullptr;
        const DeviceMemory::Region* region = nullptr;
        U64 offset = 0;           ///< Within the region.
        bool isUndefined = false; ///< The race check says so. `states` then does too.
    };

    DeviceAccess(Wave& wave, const GlobalAccess& policy) : wave_(wave), policy_(policy) {}

    /// Nothing, after a report, if any of the bytes is outside every region.
    std::optional<Bytes> load(U64 address, unsigned size, Lane lane, const char* verb = "load");
    void store(U64 address, std::span<const U8> data, const U8* states, Lane lane);
    /// Returns the old value. Poison in the new one is a fault.
    ScalarValue updateAtomically(U64 address, const AtomicOperation& operation, const AtomicOperands& operands,
                                 Lane lane);
    void requireAligned(U64 address, unsigned alignment, Lane lane);

    /// Whether other waves could be concerned. If so, bytes that are reached in another way need `share`.
    bool isShared(const DeviceMemory::Region& region) const { return wave_.device->globalRaces.watches(region); }
    /// Returns the lanes of a load that must get an undefined value.
    LaneMask share(const DeviceMemory::Region& region, const GlobalRaces::Stretch& stretch);

private:
    std::optional<Bytes> find(const GlobalRaces::Stretch& stretch, const char* verb);
    void storeTo(const DeviceMemory::Region& region, U64 address, std::span<const U8> data, const U8* states,
                 Lane lane);
    /// The place for a finding of this kind, unless this execution has had one.
    std::optional<Place> firstOf(FindingKind kind, Lane lane);

    Wave& wave_;
    GlobalAccess policy_;
    unsigned reportedKinds_ = 0;
    bool hasShared_ = false;
};

} // namespace kernelpin::emulator
