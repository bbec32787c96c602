#include "harness/isa/target.hpp"

#include <algorithm>
#include <string>

namespace kernelpin::isa {
namespace {

constexpr std::uint32_t kibibyte = 1024;
// From getMaxWaveScratchSize in LLVM's GCNSubtarget.h.
constexpr std::uint32_t gfx9Scratch = 1024 * ((1U << 13) - 1);
constexpr std::uint32_t gfx11Scratch = 256 * ((1U << 15) - 1);
constexpr std::uint32_t gfx12Scratch = 256 * ((1U << 18) - 1);

// In the order of `Target`.
// clang-format off
constexpr TargetFacts rows[] = {
    {Target::Gfx90a,  "gfx90a",  64,  64 * kibibyte,  512,  8,  512, gfx9Scratch},
    {Target::Gfx942,  "gfx942",  64,  64 * kibibyte,  512,  8,  512, gfx9Scratch},
    {Target::Gfx950,  "gfx950",  64, 160 * kibibyte,  512,  8,  512, gfx9Scratch},
    {Target::Gfx1100, "gfx1100", 32,  64 * kibibyte, 1536,  8,  256, gfx11Scratch},
    {Target::Gfx1101, "gfx1101", 32,  64 * kibibyte, 1536,  8,  256, gfx11Scratch},
    {Target::Gfx1102, "gfx1102", 32,  64 * kibibyte, 1024,  8,  256, gfx11Scratch},
    {Target::Gfx1103, "gfx1103", 32,  64 * kibibyte, 1024,  8,  256, gfx11Scratch},
    {Target::Gfx1150, "gfx1150", 32,  64 * kibibyte, 1024,  8,  256, gfx11Scratch},
    {Target::Gfx1151, "gfx1151", 32,  64 * kibibyte, 1536,  8,  256, gfx11Scratch},
    {Target::Gfx1152, "gfx1152", 32,  64 * kibibyte, 1024,  8,  256, gfx11Scratch},
    {Target::Gfx1153, "gfx1153", 32,  64 * kibibyte, 1024,  8,  256, gfx11Scratch},
    {Target::Gfx1200, "gfx1200", 32,  64 * kibibyte, 1536,  8,  256, gfx12Scratch},
    {Target::Gfx1201, "gfx1201", 32,  64 * kibibyte, 1536,  8,  256, gfx12Scratch},
    {Target::Gfx1250, "gfx1250", 32, 320 * kibibyte, 1024, 16, 1024, gfx12Scratch},
};
// clang-format on

// From the generic processors of LLVM's AMDGPUUsage.
constexpr Target gfx94Members[] = {Target::Gfx942, Target::Gfx950};
constexpr Target gfx11Members[] = {Target::Gfx1100, Target::Gfx1101, Target::Gfx1102, Target::Gfx1103,
                                   Target::Gfx1150, Target::Gfx1151, Target::Gfx1152, Target::Gfx1153};
constexpr Target gfx12Members[] = {Target::Gfx1200, Target::Gfx1201};

struct Generic {
    std::string_view name;
    std::span<const Target> members;
    std::string_view others; ///< The members whose rules are not known, each followed by a space.
};

constexpr Generic generics[] = {
    {"gfx9-generic", {}, "gfx900 gfx902 gfx904 gfx906 gfx909 gfx90c "},
    {"gfx9-4-generic", gfx94Members, ""},
    {"gfx10-1-generic", {}, "gfx1010 gfx1011 gfx1012 gfx1013 "},
    {"gfx10-3-generic", {}, "gfx1030 gfx1031 gfx1032 gfx1033 gfx1034 gfx1035 gfx1036 "},
    {"gfx11-generic", gfx11Members, ""},
    {"gfx12-generic", gfx12Members, ""},
};

Generic genericNamed(std::string_view name) {
    const auto* const found = std::ranges::find(generics, name, &Generic::name);
    return found == std::end(generics) ? Generic() : *found;
}

} // namespace

Generation generationOf(std::string_view target) {
    if (target.starts_with("gfx12")) {
        return target.starts_with("gfx125") ? Generation::Gfx125 : Generation::Gfx12;
    }
    return target.starts_with("gfx9") || target.starts_with("gfx8") ? Generation::Gfx9 : Generation::Gfx11;
}

std::optional<Target> targetNamed(std::string_view name) {
    for (const TargetFacts& facts : rows) {
        if (facts.name == name) {
            return facts.target;
        }
    }
    return std::nullopt;
}

std::string_view nameOf(Target target) {
    return factsOf(target).name;
}

unsigned waveSizeOf(Target target) {
    return factsOf(target).lanes;
}

std::span<const Target> membersOf(std::string_view generic) {
    return genericNamed(generic).members;
}

bool runsOn(std::string_view target, std::string_view name) {
    const Generic generic = genericNamed(target);
    return target == name || std::ranges::count(generic.members, name, nameOf) != 0 ||
           (name.starts_with("gfx") && generic.others.find(std::string(name) + ' ') != std::string_view::npos);
}

std::span<const TargetFacts> allTargetFacts() {
    return rows;
}

const TargetFacts& factsOf(Target target) {
    return rows[static_cast<unsigned>(target)];
}

} // namespace kernelpin::isa
