#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

namespace kernelpin::isa {

/// The targets whose rules are known. Others can only be recorded.
enum class Target {
    Gfx90a,
    Gfx942,
    Gfx950,
    Gfx1100,
    Gfx1101,
    Gfx1102,
    Gfx1103,
    Gfx1150,
    Gfx1151,
    Gfx1152,
    Gfx1153,
    Gfx1200,
    Gfx1201,
    Gfx1250
};

/// Targets that spell and encode instructions alike.
enum class Generation { Gfx9, Gfx11, Gfx12, Gfx125 };

/// Of any target, such as "gfx908". gfx8 counts as gfx9, and gfx10 as gfx11.
Generation generationOf(std::string_view target);

/// The target called `name` ("gfx942"), if it is one of `Target`.
std::optional<Target> targetNamed(std::string_view name);
std::string_view nameOf(Target target);
/// The lanes of a wave, unless its kernel asks for 64.
unsigned waveSizeOf(Target target);

/// Those of `Target` that code for a generic target ("gfx11-generic") runs on. Empty for any other name.
std::span<const Target> membersOf(std::string_view generic);
/// Whether code for `target` is for the GPU `name`: the two are equal, or the first is generic and covers the second.
bool runsOn(std::string_view target, std::string_view name);

/// A set of targets.
using Targets = unsigned;

constexpr Targets only(Target target) {
    return 1U << static_cast<unsigned>(target);
}

constexpr bool isIn(Target target, Targets targets) {
    return (only(target) & targets) != 0;
}

constexpr Targets gfx90a = only(Target::Gfx90a);
constexpr Targets gfx942 = only(Target::Gfx942);
constexpr Targets gfx950 = only(Target::Gfx950);
constexpr Targets gfx110x =
    only(Target::Gfx1100) | only(Target::Gfx1101) | only(Target::Gfx1102) | only(Target::Gfx1103);
constexpr Targets gfx115x =
    only(Target::Gfx1150) | only(Target::Gfx1151) | only(Target::Gfx1152) | only(Target::Gfx1153);
constexpr Targets gfx11 = gfx110x | gfx115x;
constexpr Targets gfx120x = only(Target::Gfx1200) | only(Target::Gfx1201);
constexpr Targets gfx1250 = only(Target::Gfx1250);

constexpr Targets sinceGfx942 = gfx942 | gfx950; ///< Within gfx9.
constexpr Targets gfx9 = gfx90a | sinceGfx942;
constexpr Targets sinceGfx12 = gfx120x | gfx1250;
constexpr Targets sinceGfx11 = gfx11 | sinceGfx12;
constexpr Targets everyTarget = gfx9 | sinceGfx11;

struct TargetFacts {
    Target target;
    std::string_view name;
    unsigned lanes;
    std::uint32_t ldsBytes; ///< The most that one workgroup can have.
    unsigned vgprsPerSimd;  ///< With the AGPRs.
    unsigned vgprGranule;   ///< The unit in which the descriptor counts them.
    unsigned vgprsPerWave;
    std::uint32_t scratchBytesPerWave; ///< The most that COMPUTE_TMPRING_SIZE.WAVESIZE can give.
};

std::span<const TargetFacts> allTargetFacts();
const TargetFacts& factsOf(Target target);

} // namespace kernelpin::isa
