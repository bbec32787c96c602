#pragma once

#include "harness/record/interface.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace kernelpin::record {

/// The fields of a kernel descriptor that change what the instructions do.
enum class Setting {
    LdsBytes,
    ScratchBytes,
    PrivateSegmentBuffer,
    DispatchPointer,
    QueuePointer,
    KernargPointer,
    DispatchId,
    FlatScratchInit,
    PrivateSegmentSize,
    PreloadLength,
    PreloadOffset,
    UserSgprCount,
    WorkgroupIdX,
    WorkgroupIdY,
    WorkgroupIdZ,
    WorkgroupInfo,
    WorkitemId,
    RoundMode32,
    RoundMode16And64,
    DenormMode32,
    DenormMode16And64,
    Dx10Clamp,
    IeeeMode,
    Fp16Overflow,
    Wave32,
    Count,
};

/// How the hardware starts a kernel.
class Setup {
public:
    /// What an `.amdhsa_kernel` block with no directives declares.
    explicit Setup(std::string_view target);
    Setup() : Setup("gfx9") {}
    static Setup fromDescriptor(std::span<const std::uint8_t, 64> descriptor, std::string_view target);

    /// Takes one line of an `.amdhsa_kernel` block.
    void apply(std::string_view directive, std::uint32_t value, std::string_view target);

    std::uint32_t operator[](Setting setting) const { return values_[static_cast<std::size_t>(setting)]; }
    /// How many SGPRs, from s0, hold a value when a wave starts.
    unsigned initialSgprs() const;
    /// The vector and accumulation registers that each wave is given.
    unsigned allocatedVgprs() const { return allocatedVgprs_; }
    /// A directive for each setting, such as ".amdhsa_ieee_mode 1".
    std::vector<std::string> directives() const;
    std::uint64_t hash() const;
    /// Adds a fact for each field of the descriptor that is not 0, and for any other bit that is set. The offset of the
    /// code is left out.
    void addTo(Interface& interface, std::string_view target) const;

private:
    unsigned vgprGranule(std::string_view target) const;

    std::array<std::uint32_t, static_cast<std::size_t>(Setting::Count)> values_{};
    unsigned allocatedVgprs_ = 0;
    std::array<std::uint32_t, 16> words_{}; ///< The descriptor, but for the settings.
    std::string unknownDirectives_;         ///< As facts.
};

/// The waves that fit on one SIMD, given registers and LDS. It is 0 for a target whose limits we do not know.
unsigned occupancy(const Setup& setup, std::uint64_t ldsBytes, unsigned threads, std::string_view target);

} // namespace kernelpin::record
